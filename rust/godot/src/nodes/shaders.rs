//! The overlays' shaders. They are in the library beside the code that fills their buffers, so
//! every export has them.

use godot::prelude::*;

use super::TacticalMoveNodeTools;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../shaders/", $name)))),*] };
}

const SHADERS: [(&str, &str); 4] = files![
    "mark_2d.gdshader",
    "mark_3d.gdshader",
    "fog_2d.gdshader",
    "fog_3d.gdshader"
];
const INCLUDES: [(&str, &str); 3] =
    files!["common.gdshaderinc", "mark.gdshaderinc", "fog.gdshaderinc"];

#[godot_api(secondary)]
impl TacticalMoveNodeTools {
    // The code of a shader, such as "mark_2d", with the included files expanded.
    #[func]
    fn shader_code(name: GString) -> GString {
        let file = format!("{name}.gdshader");
        let found = SHADERS.iter().find(|(name, _)| *name == file);
        let mut code = found.map_or("", |(_, code)| code).to_owned();
        for (name, included) in INCLUDES {
            code = code.replace(&format!("#include \"{name}\""), included);
        }
        GString::from(&code)
    }
}
