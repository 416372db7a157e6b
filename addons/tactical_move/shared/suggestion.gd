@tool
extends RefCounted
## Adds a suggested mapping to one that the user has begun, without undoing or spoiling theirs.


## A copy of [param own] filled in from a result of suggest_mapping(), or [param own] itself if it
## is not null and there is nothing to add. The result gets a note for each entry that is left out.
static func merge(suggestion: Dictionary, own: TerrainMapping, layers: Array) -> TerrainMapping:
	var entries: Dictionary = suggestion.mapping
	var unset := TerrainMapping.new()
	var suggested := _filled(unset, entries, entries.keys())
	if own == null:
		return suggested
	var open := entries.keys().filter(func(key: String) -> bool: return own[key] == unset[key])
	var taken := _keys_that_fit(own, entries, open, layers)
	for key: String in entries:
		if key not in taken and own[key] != suggested[key]:
			suggestion.notes.append("%s: left out, in favour of what you have set." % key)
	return _filled(own, entries, taken) if not taken.is_empty() else own


## The suggestion has not seen the user's entries, and may clash with them. So this takes the first
## choice that imports: all the keys, all but one, or none. If none imports, it takes all.
static func _keys_that_fit(
	own: TerrainMapping, entries: Dictionary, keys: Array, layers: Array
) -> Array:
	var choices := [keys]
	for left_out: String in keys:
		choices.append(keys.filter(func(key: String) -> bool: return key != left_out))
	choices.append([])
	for choice: Array in choices:
		if MoveTransaction.new().setup_from_tilemap_with(layers, _filled(own, entries, choice)).ok:
			return choice
	return keys


static func _filled(own: TerrainMapping, entries: Dictionary, keys: Array) -> TerrainMapping:
	var filled: TerrainMapping = own.duplicate()
	for key: String in keys:
		filled.set(key, entries[key])
	return filled
