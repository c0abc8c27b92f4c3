--!strict
-- The heart of the reef, in a pool of three cells by three at the end of the lane.

local Maps = require("../maps")
local Sprites = require("../sprites")

return {
	fields = {
		lives = { type = "integer", default = Maps.LIVES, min = 0, max = Maps.LIVES, role = "rule" },
		pain = { default = 0, role = "bookkeeping" },
	},
	defaults = { update_order = 1 },

	on_init = function(self: Entity)
		self.facing = "north" -- or it would be upside down in a black cell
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
		if health == 0 then
			draw:model("../art/heart.glb", 0, 0.1, 0.9, "stone", { rotation = 25 })
			return
		end
		local beat = math.max(0, math.sin(seconds * (if health < 0.3 then 12 else 5))) ^ 4
		local scale = 1.1 + 0.1 * beat - 0.3 * self.pain
		draw:model("../art/heart.glb", 0, 0, scale, "#ffffff", { spin = 30 * math.sin(seconds) })
		draw:circle(0, 0, 1.25, Sprites.fade("#ff3040", 0.5 * self.pain))
		-- A bead for each life.
		for life = 1, Maps.LIVES do
			local angle = 2 * math.pi * life / Maps.LIVES
			draw:circle(1.04 * math.sin(angle), -1.04 * math.cos(angle), 0.09, if life <= self.lives then "coral" else "#171a2330")
		end
	end,
}
