--!strict
-- Runs once in each new virtual machine, before its globals are frozen.
-- It closes the ways around the budget, and makes the library pay for its work.

local charge: (steps: number) -> (), bytes_per_step: number, caught: (error: any) -> any, next_match: any = ...

for _, name in { "require", "loadstring", "getfenv", "setfenv", "newproxy", "collectgarbage", "gcinfo" } do
	_G[name] = nil
end

-- `caught` fails again if the error was one that no script may survive.
local protected = pcall

local function sift(ok: boolean, ...: any): (boolean, ...any)
	if ok then
		return true, ...
	end
	return false, caught((...))
end

local function handle(handler: (any) -> any, ok: boolean, ...: any): (boolean, ...any)
	if ok then
		return true, ...
	end
	return false, (handler(caught((...))))
end

function _G.pcall(body: (...any) -> ...any, ...: any): (boolean, ...any)
	return sift(protected(body, ...))
end

function _G.xpcall(body: (...any) -> ...any, handler: (any) -> any, ...: any): (boolean, ...any)
	return handle(handler, protected(body, ...))
end

-- A call whose work grows with its arguments pays for it. The rates are set so that a step of any
-- of them takes about as long as a step of any other. Less than this is covered by the call itself.
local LEAST_CHARGE = 4
local VALUES_PER_STEP = 16
local MOVES_PER_STEP = 64

-- Pays in advance.
local function metered(library: any, name: string, cost: (...any) -> number)
	local original = library[name]
	library[name] = function(...: any): ...any
		local steps = cost(...)
		if steps >= LEAST_CHARGE then
			charge(steps)
		end
		return original(...)
	end
end

-- Pays for the text that it gives, which memory keeps short enough to pay for afterwards.
local function metered_by_result(library: any, name: string, rate: number)
	local original = library[name]
	library[name] = function(...: any): string
		local text = original(...)
		if #text >= LEAST_CHARGE * rate then
			charge(#text / rate)
		end
		return text
	end
end

-- Pays afterwards for as many values as it gives.
local function counted(...: any): ...any
	if select("#", ...) >= LEAST_CHARGE * VALUES_PER_STEP then
		charge(select("#", ...) / VALUES_PER_STEP)
	end
	return ...
end

local function metered_by_count(library: any, name: string)
	local original = library[name]
	library[name] = function(...: any): ...any
		return counted(original(...))
	end
end

-- Arguments of the wrong type cost nothing, and are left for the function itself to refuse.
local to_number = tonumber

local function size(value: any): number
	local sort = type(value)
	return if sort == "string" or sort == "table" then rawlen(value) elseif sort == "buffer" then buffer.len(value) else 0
end

local function by_first(rate: number): (any) -> number
	return function(first: any): number
		return size(first) / rate
	end
end

-- Any of a long list of arguments may be long text that is read as a number.
local function by_arguments(...: any): number
	local count = select("#", ...)
	if count <= 4 then
		return 0
	end
	local steps = 0
	for place = 1, count do
		local value = select(place, ...)
		steps += if type(value) == "string" then 2 + #value / 16 else 2
	end
	return steps
end

for library, names in { [math :: any] = "max min", [bit32] = "band bor bxor btest", [utf8] = "char" } do
	for _, name in string.split(names, " ") do
		metered(library, name, by_arguments)
	end
end
metered(_G, "tonumber", by_first(16))

metered_by_result(string, "rep", bytes_per_step)
metered_by_result(string, "sub", bytes_per_step)
metered_by_result(string, "lower", 32)
metered_by_result(string, "upper", 32)
metered_by_result(string, "reverse", 32)
metered_by_count(string, "byte")
metered(string, "char", by_arguments)
metered(string, "packsize", by_first(8))
metered(string, "split", function(text: any, separator: any): number
	return size(text) / 4 + size(text) * size(separator) / 1024
end)

-- These two take a layout, and a value for each of its parts.
for name, rate in { format = 64, pack = 32 } do
	local original = (string :: any)[name];
	(string :: any)[name] = function(...: any): string
		local layout = ...
		if select("#", ...) > 4 or type(layout) == "string" and #layout > 64 then
			charge(size(layout) / 8 + 2 * by_arguments(...))
		end
		local text = original(...)
		if #text >= LEAST_CHARGE * rate then
			charge(#text / rate)
		end
		return text
	end
end

-- The last value that `unpack` gives is where it stopped reading.
local unpack_text = string.unpack

local function unpacked(layout: any, start: any, ...: any): ...any
	local read = select(-1, ...) - math.max(to_number(start) or 1, 1)
	charge(size(layout) / 4 + read / bytes_per_step)
	return ...
end

function string.unpack(...: any): ...any
	local layout, _, start = ...
	return unpacked(layout, start, unpack_text(...))
end

local check_gmatch = string.gmatch

function string.gmatch(...: any): () -> ...any
	check_gmatch(...)
	local text, pattern = ...
	local from = 1
	local function advance(to: number?, ...: any): ...any
		from = to or from
		return ...
	end
	return function(): ...any
		return advance(next_match(text, pattern, from))
	end
end

metered_by_count(utf8, "codepoint")
metered(utf8, "len", function(text: any, first: any, last: any): number
	local length = size(text)
	local from, to = to_number(first) or 1, to_number(last) or -1
	return math.min((if to < 0 then length + to else to) - (if from < 0 then length + from else from), length) / 16
end)
metered(utf8, "offset", function(text: any, count: any): number
	return math.min(math.abs(to_number(count) or 0), size(text)) / 16
end)

metered_by_result(buffer, "tostring", bytes_per_step)
metered_by_result(buffer, "readstring", bytes_per_step)
metered(buffer, "fromstring", by_first(bytes_per_step))
metered(buffer, "create", function(bytes: any): number
	return math.min(to_number(bytes) or 0, 2 ^ 26) / bytes_per_step
end)
metered(buffer, "fill", function(target: any, _: any, _: any, count: any): number
	return math.min(to_number(count) or math.huge, size(target)) / (4 * bytes_per_step)
end)
metered(buffer, "writestring", function(_: any, _: any, text: any, count: any): number
	return math.min(to_number(count) or math.huge, size(text)) / (4 * bytes_per_step)
end)
metered(buffer, "copy", function(_: any, _: any, source: any, _: any, count: any): number
	return math.min(to_number(count) or math.huge, size(source)) / (4 * bytes_per_step)
end)

metered_by_count(table, "unpack")
metered_by_count(_G, "unpack")
metered_by_result(table, "concat", bytes_per_step)
metered(table, "concat", function(list: any, _: any, first: any, last: any): number
	return ((to_number(last) or size(list)) - (to_number(first) or 1)) / 4
end)
metered(table, "pack", function(...: any): number
	return select("#", ...) / VALUES_PER_STEP
end)
metered(table, "create", function(count: any): number
	return math.min(to_number(count) or 0, 2 ^ 26) / VALUES_PER_STEP
end)
metered(table, "clone", by_first(VALUES_PER_STEP))
metered(table, "clear", by_first(MOVES_PER_STEP))
metered(table, "maxn", by_first(MOVES_PER_STEP))
metered(table, "move", function(_: any, first: any, last: any): number
	return (to_number(last) or 0) - (to_number(first) or 0)
end)

local function by_shift(list: any, place: any, _: any): number
	return if type(list) == "table" and type(place) == "number" and place >= 1
		then (rawlen(list) - place) / MOVES_PER_STEP
		else 0
end

metered(table, "remove", by_shift)
metered(table, "insert", function(...: any): number
	return if select("#", ...) == 3 then by_shift(...) else 0
end)

local find = table.find

function table.find(...: any): number?
	local list, _, start = ...
	local place = find(...)
	local passed = (place or rawlen(list)) - (to_number(start) or 1)
	if passed >= LEAST_CHARGE * VALUES_PER_STEP then
		charge(passed / VALUES_PER_STEP)
	end
	return place
end

-- These call a function for each entry. It is called from Luau, so that each call is a step.
local function is_less(a: any, b: any): boolean
	return a < b
end

for name, default in { sort = is_less :: any, foreach = false, foreachi = false } do
	local original = (table :: any)[name];
	(table :: any)[name] = function(list: any, visit: any): ...any
		if type(visit) ~= "function" then
			return original(list, visit or default)
		end
		return original(list, function(a: any, b: any): any
			return (visit(a, b))
		end)
	end
end

-- `math.atan2` and `math.pow` are alike on every machine, and what these two would call is not.
local atan2, pow = math.atan2, math.pow

function vector.angle(a: vector, b: vector, axis: vector?): number
	local cross = vector.cross(a, b)
	local angle = atan2(vector.magnitude(cross), vector.dot(a, b))
	return if axis and vector.dot(cross, axis) < 0 then -angle else angle
end

local function power(base: any, exponent: any): any
	local x, y = to_number(base), to_number(exponent)
	return if x and y then pow(x, y) else base ^ exponent
end

return power
