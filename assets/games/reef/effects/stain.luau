--!strict
-- The mark that a beaten Crown leaves on the sand.

local Sprites = require("../sprites")

return {
	defaults = { update_order = 2 },

	on_init = function(self: Entity)
		self:set("transform.scale", 0.2)
		level:tween(self, "transform.scale", 1, 0.5, "out", "dry")
	end,

	-- Once it has spread it is only a picture, and a bare node is enough for that.
	dry = function(self: Entity)
		self:remove("leave_node")
	end,

	on_render = function(self: Entity, draw: Draw)
		Sprites.draw(draw, Sprites.STAIN, 0, 0, 1.4)
	end,
}
