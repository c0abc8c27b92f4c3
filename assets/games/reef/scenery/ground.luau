--!strict
-- Paints the water and the sand, from the corners of the lane.

export type Point = { x: number, y: number }
export type Palette = { bed: Paint, square: Paint, litter: Paint, bank: Paint, sand: Paint, trail: Paint }

-- Models lie behind all that is flat, so the heart is seen through a hole of this radius.
local HOLE = 0.85

local Ground = {}

Ground.PALETTES = {
	shallow = { bed = "#17879a", square = "#1b8fa1", litter = "#45b8b4", bank = "#4cc0b8", sand = "#f2dba6", trail = "#dcbf85" },
	deep = { bed = "#252c5e", square = "#2a3268", litter = "#46579e", bank = "#4f58a3", sand = "#c3c2e6", trail = "#a5a3d2" },
} :: { [string]: Palette }

-- `x, y` is the floor's first cell.
function Ground.water(draw: Draw, x: number, y: number, heart: Point, palette: Palette)
	local columns, rows = level:size()
	local left, top, right, bottom = x - 0.5, y - 0.5, x + columns - 0.5, y + rows - 0.5
	draw:rect(left, top, columns, heart.y - HOLE - top, palette.bed)
	draw:rect(left, heart.y + HOLE, columns, bottom - heart.y - HOLE, palette.bed)
	draw:rect(left, heart.y - 1, heart.x - HOLE - left, 2, palette.bed)
	draw:rect(heart.x + HOLE, heart.y - 1, right - heart.x - HOLE, 2, palette.bed)
	for row = y, y + rows - 1 do
		for column = x + row % 2, x + columns - 1, 2 do
			if math.abs(column - heart.x) > 1 or math.abs(row - heart.y) > 1 then
				draw:rect(column - 0.5, row - 0.5, 1, 1, palette.square)
			end
		end
	end
end

-- The lane with round bends, and the rim of the hole that it leads to.
function Ground.lane(draw: Draw, points: { Point }, width: number, paint: Paint)
	for index = 2, #points do
		local from, to = points[index - 1], points[index]
		local short = if index == #points then HOLE + width / 2 else 0
		local x, y = to.x - short * math.sign(to.x - from.x), to.y - short * math.sign(to.y - from.y)
		local left, top = math.min(from.x, x) - width / 2, math.min(from.y, y) - width / 2
		draw:rect(left, top, math.abs(x - from.x) + width, math.abs(y - from.y) + width, paint, { radius = width / 2 })
	end
	local heart, rim = points[#points], width - 0.5
	draw:circle(heart.x, heart.y, HOLE + rim / 2, paint, { outline = rim })
end

-- Dots that drift along the lane, to show which way the raiders will go.
function Ground.trail(draw: Draw, points: { Point }, paint: Paint)
	local drift = level:ticks() % 90 / 90
	for index = 2, #points do
		local from, to = points[index - 1], points[index]
		local dx, dy = math.sign(to.x - from.x), math.sign(to.y - from.y)
		local length = math.abs(to.x - from.x) + math.abs(to.y - from.y)
		for along = drift, length - (if index == #points then 1.001 else 0.001) do
			draw:circle(from.x + dx * along, from.y + dy * along, 0.06, paint)
		end
	end
end

return Ground
