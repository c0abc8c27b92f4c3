--!strict
-- A thing that acts on each shift. It is forecast, hinted at and proved as the built-in ones are.
local creature: EntityType = {
	fields = {
		shut = { default = true, doc = "Whether it begins as a wall." },
	},

	declares = {
		blocks = { when = "shut" },
		acts_on = { tide = "turn" },
	},

	turn = function(self: Entity)
		self.shut = not self.shut
	end,

	on_render = function(self: Entity, draw: Draw)
		draw:circle(0, 0, 0.45, "coral", { outline = if self.shut then nil else 0.08 })
	end,
}

return creature
