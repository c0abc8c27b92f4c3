--!strict
-- The common raider.

local Sprites = require("../sprites")

return {
	extends = "reef:raider",
	defaults = { stamina = 24, pace = 1.2, bounty = 7, frame = Sprites.CRAB, size = 0.95, paint = "#f4563a" },
}
