local SPEED = 0.22 -- cells a tick

return {
	fields = {
		width = { type = "number", default = 3, min = 1, max = 8, doc = "In cells." },
	},

	on_update = function(self: Entity)
		local x, y = self:position()
		local way = (if level:held("right") then 1 else 0) - (if level:held("left") then 1 else 0)
		local margin = self.width / 2 - 0.5
		self:set_position(math.clamp(x + way * SPEED, margin, level:size() - 1 - margin), y)
	end,

	on_render = function(self: Entity, draw: Draw)
		draw:rect(-self.width / 2, -0.2, self.width, 0.4, "ink", { radius = 0.2 })
	end,
}
