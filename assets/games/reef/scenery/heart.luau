--!strict
-- The heart of the reef, in its pool at the end of the lane.

local Maps = require("../maps")
local Sprites = require("../sprites")

return {
	fields = {
		lives = { type = "integer", default = Maps.LIVES, min = 0, max = Maps.LIVES, role = "rule" },
		pain = { default = 0, role = "bookkeeping" },
	},
	defaults = { update_order = 1 },

	on_init = function(self: Entity)
		level:create_event("heartbeat")
		level:create_event("heartbroken")
		self:set_periodic("beat", 15)
	end,

	-- One question from here costs less than every raider asking whether it has arrived.
	beat = function(self: Entity)
		local x, y = self:position()
		level:call_area_event("heartbeat", area.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5), self)
	end,

	suffer = function(self: Entity, bite: number)
		if self.lives == 0 then
			return
		end
		self.lives = math.max(0, self.lives - bite)
		self.pain = 1
		level:tween(self, "pain", 0, 0.6, "out")
		level:shake(math.min(0.1 * bite, 0.5), 0.4)
		level:sound("../sounds/hurt.wav")
		if self.lives == 0 then
			level:call_event("heartbroken")
		end
	end,

	on_render = function(self: Entity, draw: Draw)
		local seconds, health = level:ticks() / 60, self.lives / Maps.LIVES
		-- The pool goes under the model, which would otherwise be the furthest back.
		draw:layer(-1)
		draw:circle(0, 0, 0.95, "#4cc0b8")
		draw:circle(0, 0, 0.86, "#0e4a60")
		draw:circle(0, 0, 1.35, Sprites.fade("#ff3040", 0.6 * self.pain))
		for life = 1, Maps.LIVES do
			local angle = 2 * math.pi * life / Maps.LIVES
			local bead = if life <= self.lives then "coral" else "#171a2330"
			draw:circle(1.14 * math.sin(angle), -1.14 * math.cos(angle), 0.1, bead)
		end

		draw:layer(0)
		if health == 0 then
			draw:model("../art/heart.glb", 0, 0.1, 0.9, "stone", { rotation = 25 })
		else
			local beat = math.max(0, math.sin(seconds * (if health < 0.3 then 12 else 5))) ^ 4
			local scale = 1.25 + 0.12 * beat - 0.3 * self.pain
			draw:model("../art/heart.glb", 0, 0, scale, "#ffffff", { spin = 30 * math.sin(seconds) })
		end
	end,
}
