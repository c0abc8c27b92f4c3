--!strict
-- A module: any script of this game can require it.

local function axis(less: Control, more: Control): number
	return (if level:held(more) then 1 else 0) - (if level:held(less) then 1 else 0)
end

return {
	-- These are the [actions] of the game's file.
	way = function(): (number, number)
		return axis("west", "east"), axis("north", "south")
	end,
}
