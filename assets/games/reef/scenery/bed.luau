--!strict
-- The sea bed, painted over the whole floor. It stands at the mouth of the lane.

local Ground = require("./ground")
local Lane = require("../lane")
local Sprites = require("../sprites")

type Point = Ground.Point
type Growth = { x: number, y: number, frame: number, size: number }

-- Where the lane turns, and last the heart.
local function corners(x: number, y: number): { Point }
	local found: { Point } = { { x = x, y = y } }
	local heart_x, heart_y = assert(level:entity("heart"), "no thing is named heart"):cell()
	local dx, dy = Lane.onward(x, y, 1, 0)
	local columns, rows = level:size()
	for _ = 1, columns * rows do
		x, y = x + dx, y + dy
		local next_dx, next_dy = Lane.onward(x, y, dx, dy)
		local arrived = x == heart_x and y == heart_y
		if arrived or next_dx ~= dx or next_dy ~= dy then
			table.insert(found, { x = x, y = y })
		end
		if arrived then
			return found
		end
		dx, dy = next_dx, next_dy
	end
	error("the lane does not lead to the heart")
end

local function growths(): { Growth }
	local found: { Growth } = {}
	local columns, rows = level:size()
	for y = 0, rows - 1 do
		for x = 0, columns - 1 do
			local colour = level:colour(x, y)
			if colour == "black" then
				table.insert(found, { x = x, y = y, frame = Sprites.CORALS + (x + 2 * y) % 4, size = 1.15 })
			elseif colour == "stone" and math.random() < 0.3 then
				local dx, dy = math.random() / 2 - 0.25, math.random() / 2 - 0.25
				table.insert(found, { x = x + dx, y = y + dy, frame = Sprites.LITTER + math.random(0, 2), size = 0.4 })
			end
		end
	end
	return found
end

return {
	fields = {
		waters = { choices = { "shallow", "deep" }, doc = "Its colours." },
		corners = { type = "list", role = "bookkeeping" },
		growths = { type = "list", role = "bookkeeping" },
	},

	on_init = function(self: Entity)
		self.corners, self.growths = corners(self:cell()), growths()
	end,

	on_render = function(self: Entity, draw: Draw)
		local points: { Point } = self.corners
		-- The editor runs no on_init, and so shows the bare grid, which is what one edits.
		if #points > 0 then
			local palette = Ground.PALETTES[self.waters]
			draw:layer(-2)
			draw:on_floor()
			Ground.water(draw, palette)
			for _, growth: Growth in self.growths do
				local tint = if growth.frame >= Sprites.LITTER then palette.litter else nil
				Sprites.draw(draw, growth.frame, growth.x, growth.y, growth.size, 0, tint)
			end
			Ground.lane(draw, points, 1.08, palette.bank)
			Ground.lane(draw, points, 0.9, palette.sand)
			Ground.trail(draw, points, palette.trail)
			-- The cave hangs over the raiders that come out of it.
			draw:layer(1)
			draw:on_entity(self)
		end
		Sprites.draw(draw, Sprites.CAVE, 0.1, 0, 1.7)
	end,
}
