--!strict
-- A kind of thing. It is in the editor's palette, under Other.
local thing: EntityType = {
	-- All that it remembers. Lua variables are not rewound.
	fields = {
		speed = { default = 2, min = 0, max = 10, doc = "In degrees a tick." },
	},

	on_init = function(self: Entity) end,

	on_update = function(self: Entity)
		self:set("transform.rotation", (self:get("transform.rotation") + self.speed) % 360)
	end,

	-- In cells, about its own centre.
	on_render = function(self: Entity, draw: Draw)
		draw:rect(-0.3, -0.3, 0.6, 0.6, "teal", { radius = 0.1 })
	end,
}

return thing
