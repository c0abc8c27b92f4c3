--!strict
-- Paints the water and the sand, from the corners of the lane.

export type Point = { x: number, y: number }
export type Palette = { bed: Paint, square: Paint, litter: Paint, bank: Paint, sand: Paint, trail: Paint }

local Ground = {}

Ground.PALETTES = {
	shallow = { bed = "#17879a", square = "#1b8fa1", litter = "#45b8b4", bank = "#4cc0b8", sand = "#f2dba6", trail = "#dcbf85" },
	deep = { bed = "#252c5e", square = "#2a3268", litter = "#46579e", bank = "#4f58a3", sand = "#c3c2e6", trail = "#a5a3d2" },
} :: { [string]: Palette }

-- Faint squares show where a defender would stand.
function Ground.water(draw: Draw, palette: Palette)
	local columns, rows = level:size()
	draw:rect(-0.5, -0.5, columns, rows, palette.bed)
	for y = 0, rows - 1 do
		for x = y % 2, columns - 1, 2 do
			draw:rect(x - 0.5, y - 0.5, 1, 1, palette.square)
		end
	end
end

-- The lane with round bends, and the round beach that it leads to.
function Ground.lane(draw: Draw, points: { Point }, width: number, paint: Paint)
	local half = width / 2
	for index = 2, #points do
		local from, to = points[index - 1], points[index]
		local left, top = math.min(from.x, to.x) - half, math.min(from.y, to.y) - half
		draw:rect(left, top, math.abs(to.x - from.x) + width, math.abs(to.y - from.y) + width, paint, { radius = half })
	end
	draw:circle(points[#points].x, points[#points].y, 0.9 + half, paint)
end

-- Dots that drift along the lane, to show which way the raiders will go.
function Ground.trail(draw: Draw, points: { Point }, paint: Paint)
	local drift = level:ticks() % 90 / 90
	for index = 2, #points do
		local from, to = points[index - 1], points[index]
		local dx, dy = math.sign(to.x - from.x), math.sign(to.y - from.y)
		local length = math.abs(to.x - from.x) + math.abs(to.y - from.y)
		for along = drift, length - 0.001 do
			draw:circle(from.x + dx * along, from.y + dy * along, 0.06, paint)
		end
	end
end

return Ground
