--!strict
local steering = require("./steering")

local function is_water(x: number, y: number): boolean
	return level:colour(math.round(x), math.round(y)) == "white"
end

local swimmer: EntityType = {
	fields = {
		speed = { type = "number", default = 0.1, min = 0.01, max = 0.4, doc = "In cells a tick." },
		heading = { type = "integer", default = 1, role = "bookkeeping" },
	},

	on_update = function(self: Entity)
		local x, y = self:position()
		local across, down = steering.way()
		if is_water(x + across * 0.45, y) then
			x += across * self.speed
		end
		if is_water(x, y + down * 0.45) then
			y += down * self.speed
		end
		self:set_position(x, y)
		if across ~= 0 then
			self.heading = across
		end
		for _, thing in level:entities_in_cell(self:cell()) do
			if thing:is_a("my:coin") then
				thing:remove()
				level:sound("base:pearl", x, y)
			end
		end
	end,

	on_render = function(self: Entity, draw: Draw)
		local frame = level:ticks() // 12 % 2 + 1
		draw:image("swimmer.png", -0.5 * self.heading, -0.5, self.heading, 1, nil, { columns = 2, frame = frame })
	end,
}

return swimmer
