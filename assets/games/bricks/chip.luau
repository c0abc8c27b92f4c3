return {
	fields = { paint = "stone", dx = 0, dy = 0 },
	defaults = { update_order = 1 },

	on_init = function(self: Entity)
		self.dx, self.dy = (math.random() - 0.5) / 6, (math.random() - 0.7) / 6
	end,

	on_update = function(self: Entity)
		local x, y = self:position()
		self.dy += 0.008
		self:set_position(x + self.dx, y + self.dy)
		self:set("transform.scale", self:get("transform.scale") - 0.04)
		if self:get("transform.scale") < 0.1 then
			self:remove("pool")
		end
	end,

	on_render = function(self: Entity, draw: Draw)
		draw:polygon({ -0.2, 0.15, 0, -0.2, 0.2, 0.15 }, self.paint)
	end,
}
