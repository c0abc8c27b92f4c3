--!strict
-- Slow and armoured. It takes heavy blows, or a clam's bubbles first.

local Sprites = require("../sprites")

return {
	extends = "reef:raider",
	defaults = {
		stamina = 55,
		pace = 0.95,
		armour = 6,
		bounty = 15,
		bite = 2,
		frame = Sprites.HORSESHOE,
		size = 1.1,
		paint = "#7d8bb3",
	},
}
