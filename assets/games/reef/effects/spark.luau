--!strict
-- A chip, a bubble or a shell that drifts and fades. One tween carries it, so it has no on_update.

local Sprites = require("../sprites")

return {
	fields = {
		shape = { choices = { "chip", "bubble", "shell" } },
		paint = "#f5b82e",
		dx = { default = 0, doc = "How far a bubble drifts, in cells." },
		dy = 0,
		age = { default = 0, role = "bookkeeping" },
	},
	defaults = { update_order = 8 },

	on_init = function(self: Entity)
		if self.shape == "chip" then
			self.dx, self.dy = 1.6 * math.random() - 0.8, 1.6 * math.random() - 0.8
		end
		level:tween(self, "age", 1, if self.shape == "chip" then 0.45 else 0.8, "out", "vanish")
	end,

	vanish = function(self: Entity)
		self:remove("pool")
	end,

	on_render = function(self: Entity, draw: Draw)
		local age, shape = self.age, self.shape
		local x, y, tint = self.dx * age, self.dy * age, Sprites.fade("#ffffff", 8 * (1 - age))
		if shape == "chip" then
			draw:circle(x, y, 0.14 - 0.12 * age, self.paint)
		elseif shape == "bubble" then
			Sprites.draw(draw, Sprites.BUBBLE, x, y, 0.12 + 0.24 * age, 0, tint)
		else
			Sprites.draw(draw, Sprites.SHELL, 0, -0.8 * age, 0.4, 0, tint)
		end
	end,
}
