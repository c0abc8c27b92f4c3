--!strict
local coin: EntityType = {
	on_render = function(_: Entity, draw: Draw)
		draw:circle(0, 0, 0.25, "gold")
	end,
}

return coin
