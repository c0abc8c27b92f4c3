return {
	fields = {
		paint = { choices = { "coral", "gold", "teal", "stone" } },
		worth = { type = "integer", default = 10, min = 0, max = 1000 },
	},

	on_init = function(self: Entity)
		self:subscribe("hit", "crumble")
	end,

	crumble = function(self: Entity)
		local x, y = self:position()
		self:remove()
		for _ = 1, 6 do
			level:create("bricks:chip", x, y, { paint = self.paint })
		end
		level:sound("base:crate_land", x, y)
		level:call_event("crumbled", self.worth)
	end,

	on_render = function(self: Entity, draw: Draw)
		draw:rect(-0.46, -0.46, 0.92, 0.92, self.paint, { radius = 0.12 })
	end,
}
