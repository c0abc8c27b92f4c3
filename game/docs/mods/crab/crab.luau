--!strict
-- On each tide it sidles one cell through its own colour, and turns round at a wall.

local crab: EntityType = {
	fields = {
		eastward = { default = true, doc = "The way that it sidles next." },
	},

	declares = {
		acts_on = { tide = "sidle" },
		roles = { "heavy" }, -- it presses a plate
	},

	sidle = function(self: Entity)
		local x, y = self:cell()
		local ahead = x + (if self.eastward then 1 else -1)
		if level:colour(ahead, y) == level:colour(x, y) then
			self:set_position(ahead, y)
		else
			self.eastward = not self.eastward
		end
	end,

	on_render = function(self: Entity, draw: Draw)
		local lean = if self.eastward then 0.06 else -0.06
		for side = -1, 1, 2 do
			draw:line(side * 0.15, 0.3, side * 0.36, 0.47, 0.06, "danger")
			draw:circle(side * 0.32 + lean, 0.02, 0.12, "danger")
			draw:circle(side * 0.09 + lean, 0.08, 0.05, "contrast")
		end
		draw:ellipse(0, 0.27, 0.27, 0.16, "danger")
	end,
}

return crab
