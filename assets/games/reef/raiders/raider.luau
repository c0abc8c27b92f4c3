--!strict
-- What all raiders share: they follow the lane, take hits, and bite the heart if they reach it.

local Lane = require("../lane")
local Sprites = require("../sprites")

-- In ticks. Bubbles cling for a while after a raider has left the cone.
local CLING, FLASH = 75, 5

-- Takes the way on from a cell's centre, and gives the new heading.
local function steer(self: Entity, x: number, y: number): (number, number)
	local old_dx, old_dy = self.dx, self.dy
	local dx, dy = Lane.onward(x, y, old_dx, old_dy)
	if dx ~= old_dx or dy ~= old_dy then
		local turn = old_dx * dy - old_dy * dx
		self.dx, self.dy = dx, dy
		level:tween(self, "angle", 90 * (math.round(self.angle / 90) + turn), 0.2)
	end
	return dx, dy
end

return {
	fields = {
		stamina = { default = 24, min = 1, max = 5000, doc = "Its health at a vigour of 1." },
		vigour = { default = 1, min = 0.01, max = 20, doc = "Multiplies its health." },
		pace = { default = 1.2, min = 0.1, max = 10, doc = "In cells a second." },
		armour = { default = 0, min = 0, max = 99, doc = "Taken off each hit, unless it is slowed." },
		bounty = { type = "integer", default = 5, min = 0, max = 999, doc = "In shells." },
		bite = { type = "integer", default = 1, min = 0, max = 99, doc = "In lives." },
		frame = { type = "integer", default = Sprites.CRAB, role = "rule" },
		size = { default = 1, role = "rule" },
		paint = { default = "#ff6b4a", role = "rule", doc = "Of its sparks." },
		health = { default = 0, role = "rule" },
		travelled = { default = 0, role = "rule", doc = "Cells along the lane." },
		dx = { default = 1, role = "rule" },
		dy = { default = 0, role = "rule" },
		drag = { default = 1, role = "rule", doc = "The share of its pace that bubbles leave it." },
		slow_until = { type = "integer", role = "rule" },
		angle = { default = 0, role = "bookkeeping" },
		flash_until = { type = "integer", role = "bookkeeping" },
	},
	-- Before darts, which then aim at where it is on this tick.
	defaults = { update_order = 3 },

	on_init = function(self: Entity)
		self.health = self.stamina * self.vigour
		self:subscribe("burst", "hurt")
		self:subscribe("bubbles", "slow")
		self:subscribe("heartbeat", "strike")
	end,

	on_update = function(self: Entity)
		local step = self.pace / 60
		if level:ticks() < self.slow_until then
			step *= self.drag
		end
		local before = self.travelled
		self.travelled = before + step
		local after = self.travelled
		local x, y = self:position()
		if after // 1 == before // 1 then
			self:set_position(x + self.dx * step, y + self.dy * step)
			return
		end

		-- It has passed the centre of a cell, which is the only place where the lane can turn.
		x, y = math.round(x), math.round(y)
		local dx, dy = steer(self, x, y)
		self:set_position(x + dx * (after % 1), y + dy * (after % 1))
	end,

	strike = function(self: Entity, heart: Entity)
		self:remove()
		heart:call("suffer", self.bite)
	end,

	slow = function(self: Entity, drag: number)
		local now = level:ticks()
		-- The strongest clam counts, and they do not add up.
		if now >= self.slow_until or drag <= self.drag then
			self.drag, self.slow_until = drag, now + CLING
		end
	end,

	hurt = function(self: Entity, damage: number)
		local now = level:ticks()
		local armour = if now < self.slow_until then 0 else self.armour
		self.health -= math.max(1, damage - armour)
		self.flash_until = now + FLASH
		if self.health <= 0 then
			self:call("perish")
			self:remove()
		end
	end,

	perish = function(self: Entity)
		local x, y = self:position()
		for _ = 1, 5 do
			level:create("reef:spark", x, y, { paint = self.paint })
		end
		level:create("reef:spark", x, y, { shape = "shell" })
		level:sound("../sounds/pop.wav", x, y)
		level:call_event("earned", self.bounty)
		self:call("scatter")
	end,

	-- For a subtype that leaves something behind. Its callback replaces this one, where a hook would follow it.
	scatter = function(self: Entity) end,

	on_render = function(self: Entity, draw: Draw)
		local now, size = level:ticks(), self.size
		local tint = if now < self.flash_until then "#ff9c9c" else nil
		-- It grows as it leaves the cave.
		local shown = size * math.min(1, 0.3 + self.travelled)
		Sprites.draw(draw, self.frame + self.travelled * 4 // 1 % 2, 0, 0, shown, self.angle, tint)
		if now < self.slow_until then
			Sprites.draw(draw, Sprites.BUBBLE, 0, 0, 1.1 * size, 0, "#ffffffc0")
		end
		local share = self.health / (self.stamina * self.vigour)
		if share > 0 and share < 0.999 then
			local width, top = 0.6 * size, -0.5 * size - 0.05
			draw:rect(-width / 2 - 0.025, top - 0.025, width + 0.05, 0.13, "ink")
			draw:rect(-width / 2, top, width * share, 0.08, if share > 0.4 then "#7be07b" else "gold")
		end
	end,
}
