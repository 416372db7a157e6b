extends SceneTree
## Runs every bench_* method of the suites, or those that match --filter.

const SUITES := [
	"paths",
	"fields",
	"calls",
	"rules",
	"sight",
	"hovers",
	"tables",
	"writes",
	"feeds",
	"squad",
	"small_plans",
	"stalls",
	"cliffs",
	"floors",
	"shapes",
	"enemy_turn",
	"whole_game",
	"drawing",
	"import",
	"growth",
	"sweep"
]


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var filter := arguments[arguments.find("--filter") + 1] if "--filter" in arguments else ""
	print("%s, %s" % [OS.get_processor_name(), OS.get_name()])
	for suite_name: String in SUITES:
		var suite: RefCounted = load("res://tests/bench/suites/%s.gd" % suite_name).new()
		for method: Dictionary in suite.get_method_list():
			var full_name := "%s::%s" % [suite_name, method.name]
			if method.name.begins_with("bench_") and (filter.is_empty() or filter in full_name):
				await suite.call(method.name)
	print("Benchmarks complete")
	quit()
