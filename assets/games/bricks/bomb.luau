return {
	extends = "bricks:brick",
	fields = { blast = { default = 1.5, min = 0, max = 8, doc = "Its reach, in cells." } },
	defaults = { paint = "stone", worth = 50 },

	on_shutdown = function(self: Entity)
		local x, y = self:position()
		level:call_area_event("hit", area.sphere(x, y, self.blast))
	end,

	on_render = function(self: Entity, draw: Draw)
		draw:text("!", 0, 0, 0.7, "paper")
	end,
}
