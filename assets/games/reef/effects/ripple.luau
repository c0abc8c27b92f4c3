--!strict
-- A ring that spreads to the edge of a blow.

local Sprites = require("../sprites")

return {
	fields = {
		reach = { default = 1, doc = "In cells." },
		paint = "#ffd45e",
		age = { default = 0, role = "bookkeeping" },
	},
	defaults = { update_order = 6 },

	on_init = function(self: Entity)
		level:tween(self, "age", 1, 0.4, "out", "vanish")
	end,

	vanish = function(self: Entity)
		self:remove("pool")
	end,

	on_render = function(self: Entity, draw: Draw)
		local radius, left = self.reach * (0.3 + 0.7 * self.age), 1 - self.age
		draw:circle(0, 0, radius, Sprites.fade(self.paint, 0.4 * left))
		draw:circle(0, 0, radius, Sprites.fade(self.paint, 3 * left), { outline = 0.07 })
	end,
}
