--!strict
-- Frail and quick. A swarm is more than single shots can stop.

local Sprites = require("../sprites")

return {
	extends = "reef:raider",
	defaults = { stamina = 13, pace = 2.2, bounty = 4, frame = Sprites.EEL, size = 1.05, paint = "#3f9e4d" },
}
