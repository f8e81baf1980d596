-- UNO: the built-in `wilds-last` as a script. It plays a wild card only when it has no other,
-- and then names the colour that it holds most of.
--
--   sim compare uno lua:strategies/examples/wilds_last.lua random

local function pick(list)
  return list[math.random(#list)]
end

local function longest_color(hand)
  local counts = { r = 0, y = 0, g = 0, b = 0, w = 0 }
  for _, card in hand do
    local color = card:sub(1, 1)
    counts[color] += 1
  end
  local most, best = math.max(counts.r, counts.y, counts.g, counts.b), {}
  for _, color in { "r", "y", "g", "b" } do
    if counts[color] == most then
      table.insert(best, color)
    end
  end
  return pick(best)
end

function choose(view)
  local playable = view.playable
  if #playable == 0 then
    if view.phase == "first-color" then
      return "color:" .. longest_color(view.hand)
    end
    return options.wild4 == "challenge" and pick(view.legal) or "draw"
  end
  local colored = {}
  for _, card in playable do
    if card ~= "wild" and card ~= "wild4" then
      table.insert(colored, card)
    end
  end
  if #colored == 0 then
    return pick(playable) .. ":" .. longest_color(view.hand)
  end
  local card = pick(colored)
  if options["seven-zero"] and card:sub(2) == "7" and not table.find(view.legal, card) then
    return card .. ":" .. (seat + math.random(players - 1)) % players
  end
  return card
end
