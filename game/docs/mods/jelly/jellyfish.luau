--!strict
-- Glows for the first part of every two seconds, and stings a diver in its cell while it does.

local PERIOD = 120

local function is_glowing(self: Entity): boolean
	return self.clock < self.glow
end

local jellyfish: EntityType = {
	fields = {
		glow = { default = 60, type = "integer", min = 0, max = PERIOD, doc = "For how many ticks of each 120 it stings." },
		clock = { default = 0, type = "integer", period = PERIOD },
	},

	on_update = function(self: Entity)
		self.clock = (self.clock + 1) % PERIOD
		if not is_glowing(self) then
			return
		end
		local x, y = self:cell()
		for _, diver in level:divers() do
			local diver_x, diver_y = diver:cell()
			if diver_x == x and diver_y == y then
				level:kill(diver)
			end
		end
	end,

	on_render = function(self: Entity, draw: Draw)
		local paint = if is_glowing(self) then "danger" else "stone"
		local reach = if is_glowing(self) then 0.42 else 0.2
		draw:ellipse(0, -0.15, 0.32, 0.22, paint)
		for x = -0.2, 0.21, 0.2 do
			draw:line(x, -0.05, x * 1.3, reach, 0.06, paint)
		end
	end,
}

return jellyfish
