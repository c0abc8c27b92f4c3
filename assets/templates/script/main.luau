--!strict
return {
	on_init = function(level: Level) end,

	on_post_update = function(level: Level) end,

	on_render = function(level: Level, draw: Draw)
		local words = "This is main.luau, in your game's folder. Change it and save, and the game follows at once."
		draw:text(words, 7.5, 4, 0.6, "ink", { width = 11 })
	end,
}
