--!strict
-- An anemone's shot, which follows its target. There are many and they are brief, so they are pooled.

local Sprites = require("../sprites")

local SPEED = 0.2 -- cells a tick

return {
	fields = {
		target = { type = "entity" },
		damage = { default = 1, role = "rule" },
		angle = { default = 0, role = "bookkeeping" },
	},
	defaults = { update_order = 7 },

	on_update = function(self: Entity)
		local target: Entity? = self.target
		if not target or not target:exists() then
			self:remove("pool")
			return
		end
		local x, y = self:position()
		local to_x, to_y = target:position()
		local dx, dy = to_x - x, to_y - y
		local distance = math.sqrt(dx * dx + dy * dy)
		if distance <= SPEED then
			target:call("hurt", self.damage)
			self:remove("pool")
		else
			self:set_position(x + dx / distance * SPEED, y + dy / distance * SPEED)
			self.angle = math.deg(math.atan2(dy, dx))
		end
	end,

	on_render = function(self: Entity, draw: Draw)
		Sprites.draw(draw, Sprites.DART, 0, 0, 0.5, self.angle)
	end,
}
