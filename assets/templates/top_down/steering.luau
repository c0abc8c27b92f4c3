--!strict
-- A module: any script of this game can require it.

local function axis(less: Control, more: Control): number
	return (if level:held(more) then 1 else 0) - (if level:held(less) then 1 else 0)
end

return {
	-- Seen from above, jump is up and shift is down.
	way = function(): (number, number)
		return axis("left", "right"), axis("jump", "shift")
	end,
}
