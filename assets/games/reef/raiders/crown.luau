--!strict
-- The Crown of Thorns, a starfish. When it is beaten, its arms go on as raiders of their own.

local Sprites = require("../sprites")

local ARMS = 5
local PURPLE = "#b45be0"

return {
	extends = "reef:raider",
	defaults = {
		stamina = 520,
		pace = 0.75,
		armour = 2,
		bounty = 80,
		bite = 10,
		frame = Sprites.CROWN,
		size = 1.8,
		paint = PURPLE,
		update_order = 4,
	},

	on_init = function(self: Entity)
		level:shake(0.25, 1.2)
	end,

	scatter = function(self: Entity)
		local x, y = self:position()
		for arm = 1, ARMS do
			level:create("reef:raider", x, y, {
				stamina = 20,
				vigour = self.vigour,
				pace = 1 + 0.2 * arm,
				bounty = 2,
				frame = Sprites.CROWN,
				size = 0.75,
				paint = PURPLE,
				travelled = self.travelled,
				dx = self.dx,
				dy = self.dy,
			})
		end
		level:create("reef:stain", x, y)
		level:create("reef:ripple", x, y, { reach = 3, paint = PURPLE })
		level:shake(0.4, 0.6)
	end,
}
