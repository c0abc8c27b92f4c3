--!strict
-- Sends the waves from where it stands, and tells when the last has been beaten.

local Maps = require("../maps")

local PAUSE = 18 -- seconds from the last raider of one wave to the first of the next

return {
	fields = {
		map = { choices = { "garden", "trench" }, doc = "Whose waves it sends." },
		wave = { type = "integer", role = "rule", doc = "How many have begun." },
		waiting = { type = "integer", role = "rule", doc = "Raiders of this wave that have yet to come." },
		countdown = { type = "integer", default = 30, min = 0, max = 99, doc = "Seconds to the next wave." },
	},

	on_init = function(self: Entity)
		self:set_periodic("count", 1)
	end,

	count = function(self: Entity)
		if self.countdown > 1 then
			self.countdown -= 1
		elseif self.countdown == 1 then
			self:call("surge")
		elseif self.waiting == 0 and #level:entities("reef:raider") == 0 then
			self:remove_periodic("count")
			level:call_event("ebbed")
		end
	end,

	-- Each second that is given up pays a shell.
	hurry = function(self: Entity)
		if self.countdown > 0 then
			level:call_event("earned", self.countdown)
			level:sound("../sounds/shells.wav")
			self:call("surge")
		end
	end,

	surge = function(self: Entity)
		self.wave += 1
		self.countdown = 0
		local wave = Maps.find(self.map).waves[self.wave]
		for _, group in wave.groups do
			self.waiting += group.count
			for index = 0, group.count - 1 do
				level:after(0.5 + group.delay + index * group.gap, self, "release", group.type, wave.vigour)
			end
		end
		level:sound("../sounds/conch.wav")
	end,

	release = function(self: Entity, type: string, vigour: number)
		local x, y = self:position()
		level:create(type, x, y, { vigour = vigour })
		self.waiting -= 1
		local coming = Maps.find(self.map).waves[self.wave + 1]
		if self.waiting == 0 and coming then
			self.countdown = PAUSE
			-- Told now, while there is still time to build for it.
			if coming.warning then
				level:message(`Next: {coming.warning}`, 10)
			end
		end
	end,
}
