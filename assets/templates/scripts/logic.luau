--!strict
-- Level logic. Keep what it remembers in `game.set`, since Lua variables are not rewound.
local logic: LevelLogic = {
	on_init = function(level: Level)
		print("the level has begun") -- F4 shows this
	end,

	on_post_update = function(level: Level) end,

	on_render = function(level: Level, draw: Draw)
		draw:on_screen("top_right")
		draw:text(`{level:ticks() // 60} s`, 0, -20, 18, "gold", { align = "right" })
	end,
}

return logic
