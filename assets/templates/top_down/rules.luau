--!strict
return {
	on_post_update = function(level: Level)
		if #level:entities("my:coin") == 0 then
			level:win()
		end
	end,

	on_render = function(level: Level, draw: Draw)
		draw:on_screen("top")
		draw:text(`Coins left: {#level:entities("my:coin")}`, 0, 16, 22, "gold")
	end,
}
