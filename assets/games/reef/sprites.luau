--!strict
-- The sprite sheet. A creature has two frames in a row, and a defender two for each tier.

local Sprites = {
	ANEMONE = 1,
	PUFFER = 7,
	CLAM = 13,
	CRAB = 19,
	EEL = 21,
	HORSESHOE = 23,
	CROWN = 25,
	CORALS = 27, -- four
	LITTER = 31, -- three, in white, to be tinted
	SHELL = 34,
	HEART = 35,
	STAR = 36,
	DART = 37,
	BUBBLE = 38,
	STAIN = 39,
	CAVE = 40,
}

-- Draws a frame by its middle.
function Sprites.draw(draw: Draw, frame: number, x: number, y: number, size: number, rotation: number?, tint: Paint?)
	local style: Style = { columns = 8, rows = 5, frame = frame, rotation = rotation }
	draw:image("art/sprites.png", x - size / 2, y - size / 2, size, size, tint or "#ffffff", style)
end

-- A "#rrggbb" colour, with an opacity from 0 to 1.
function Sprites.fade(colour: string, opacity: number): Paint
	return string.format("%s%02x", colour, math.round(math.clamp(opacity, 0, 1) * 255))
end

return Sprites
