--!strict
-- What all defenders share. The scheduler calls a subtype's `attack`, so none runs on every tick.

local Kinds = require("./kinds")
local Sprites = require("../sprites")

return {
	fields = {
		tier = { type = "integer", default = 1, min = 1, max = 3 },
		effort = { default = 0, role = "bookkeeping", doc = "1 as it attacks, easing back to 0." },
	},
	defaults = { update_order = 5 },

	on_init = function(self: Entity)
		self:call("settle")
	end,

	upgrade = function(self: Entity)
		self.tier += 1
		self:call("settle")
	end,

	settle = function(self: Entity)
		local _, tier = Kinds.of(self)
		-- Clams go first, so that the armour is loose by the time that a blow lands.
		self:set_periodic("attack", tier.rate, if self:is_a("reef:clam") then 1 else 0)
		self:set("transform.scale", 1.5)
		level:tween(self, "transform.scale", 1, 0.25, "out")
	end,

	attack = function(self: Entity) end,

	strain = function(self: Entity, seconds: number)
		self.effort = 1
		level:tween(self, "effort", 0, seconds)
	end,

	on_render = function(self: Entity, draw: Draw)
		local kind = Kinds.of(self)
		local frame = kind.frame + 2 * (self.tier - 1) + (if self.effort > 0.4 then 1 else 0)
		local sway = 4 * math.sin(level:ticks() / 25 + self:index())
		draw:circle(0, 0, 0.46, "#0b1a3040")
		Sprites.draw(draw, frame, 0, 0, 1.15 + 0.1 * self.effort, sway)
	end,
}
