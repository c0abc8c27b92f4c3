--!strict
-- Constants and functions for any script that requires this file by its path, which begins with "./".
local module = {}

function module.distance(x1: number, y1: number, x2: number, y2: number): number
	return math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
end

return module
