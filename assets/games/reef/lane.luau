--!strict
-- The lane is the floor's white cells, one wide and with no forks. So whatever follows it needs
-- only its own heading, and nobody keeps a route.

local Lane = {}

function Lane.inside(x: number, y: number): boolean
	local columns, rows = level:size()
	return x >= 0 and y >= 0 and x < columns and y < rows
end

function Lane.holds(x: number, y: number): boolean
	return Lane.inside(x, y) and level:colour(x, y) == "white"
end

-- The way on from a cell that was entered heading `dx, dy`. A dead end turns it back.
function Lane.onward(x: number, y: number, dx: number, dy: number): (number, number)
	if Lane.holds(x + dx, y + dy) then
		return dx, dy
	elseif Lane.holds(x - dy, y + dx) then
		return -dy, dx
	elseif Lane.holds(x + dy, y - dx) then
		return dy, -dx
	end
	return -dx, -dy
end

return Lane
