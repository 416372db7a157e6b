//! Whether a library would load on the machines that its platform's Godot runs on.

use anyhow::{Result, bail};
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile64, ProgramHeader};
use object::read::macho::{FatArch, MachOFatFile32, MachOFile64};
use object::{Architecture, Endianness, File, Object, ObjectSymbol, macho};

const ENTRY_SYMBOL: &str = "gdext_rust_init";
/// The glibc that official Godot builds ask for.
const NEWEST_GLIBC: [u32; 2] = [2, 28];
const ANDROID_PAGE: u64 = 16 * 1024;
/// DLLs that every Windows 10 has, besides the `api-ms-win-` sets.
const SYSTEM_DLLS: [&str; 10] = [
    "advapi32.dll",
    "bcrypt.dll",
    "bcryptprimitives.dll",
    "dbghelp.dll",
    "kernel32.dll",
    "msvcrt.dll",
    "ntdll.dll",
    "ucrtbase.dll",
    "userenv.dll",
    "ws2_32.dll",
];

/// What is wrong with the library of that name, a phrase for each fault.
pub fn problems(name: &str, bytes: &[u8]) -> Vec<String> {
    let found = if name.ends_with(".dylib") {
        macos_problems(bytes)
    } else {
        file_problems(name, bytes)
    };
    found.unwrap_or_else(|error| vec![format!("cannot be read: {error}")])
}

fn file_problems(name: &str, bytes: &[u8]) -> Result<Vec<String>> {
    let file = File::parse(bytes)?;
    let is_arm = name.contains(".arm64.");
    let processor = if is_arm {
        Architecture::Aarch64
    } else {
        Architecture::X86_64
    };
    let mut problems = match (&file, name.rsplit('.').next()) {
        (File::Elf64(elf), Some("so")) if file.architecture() == processor => {
            [glibc_problems(elf)?, page_problems(elf, name)].concat()
        }
        (File::Pe64(_), Some("dll")) if file.architecture() == processor => dll_problems(&file)?,
        (File::Wasm(_), Some("wasm")) => Vec::new(),
        _ => bail!(
            "it is for another system or processor ({:?}, {:?})",
            file.format(),
            file.architecture()
        ),
    };
    problems.extend(entry_problem(&file, ENTRY_SYMBOL)?);
    Ok(problems)
}

fn entry_problem(file: &File, symbol: &str) -> Result<Option<String>> {
    let is_exported = match file {
        File::Wasm(_) => file
            .symbols()
            .any(|found| found.name() == Ok(symbol) && found.is_global()),
        _ => file
            .exports()?
            .iter()
            .any(|export| export.name() == symbol.as_bytes()),
    };
    Ok((!is_exported).then(|| format!("does not export {ENTRY_SYMBOL}")))
}

fn glibc_problems(elf: &ElfFile64) -> Result<Vec<String>> {
    let endian = elf.endian();
    let sections = elf.elf_section_table();
    let Some((mut libraries, link)) = sections.gnu_verneed(endian, elf.data())? else {
        return Ok(Vec::new());
    };
    let strings = sections.strings(endian, elf.data(), link)?;
    let mut problems = Vec::new();
    while let Some((_, mut versions)) = libraries.next()? {
        while let Some(version) = versions.next()? {
            let version = String::from_utf8_lossy(version.name(endian, strings)?);
            if is_too_new(&version) {
                problems.push(format!("needs {version}, and Godot needs only glibc 2.28"));
            }
        }
    }
    Ok(problems)
}

/// Versions with no number, such as `GLIBC_ABI_DT_RELR`, are all newer than the limit.
fn is_too_new(version: &str) -> bool {
    version.strip_prefix("GLIBC_").is_some_and(|number| {
        let parts = number
            .split('.')
            .map(|part| part.parse().unwrap_or(u32::MAX));
        parts.take(2).gt(NEWEST_GLIBC)
    })
}

fn page_problems(elf: &ElfFile64, name: &str) -> Vec<String> {
    let endian = elf.endian();
    let mut loaded = elf
        .elf_program_headers()
        .iter()
        .filter(|header| header.p_type(endian) == PT_LOAD);
    let is_misaligned =
        name.contains(".android.") && loaded.any(|header| header.p_align(endian) < ANDROID_PAGE);
    Vec::from_iter(is_misaligned.then(|| "is not aligned for 16 KB pages".into()))
}

fn dll_problems(file: &File) -> Result<Vec<String>> {
    let imports = file.imports()?;
    let mut needed: Vec<_> = imports
        .iter()
        .map(|import| String::from_utf8_lossy(import.library()).to_lowercase())
        .collect();
    needed.dedup();
    needed.retain(|dll| !dll.starts_with("api-ms-win-") && !SYSTEM_DLLS.contains(&dll.as_str()));
    Ok(needed
        .iter()
        .map(|dll| format!("needs {dll}, which is not part of Windows"))
        .collect())
}

fn macos_problems(bytes: &[u8]) -> Result<Vec<String>> {
    let Ok(universal) = MachOFatFile32::parse(bytes) else {
        bail!("it is not a universal library");
    };
    let mut problems = Vec::new();
    for processor in [Architecture::X86_64, Architecture::Aarch64] {
        let Some(slice) = universal
            .arches()
            .iter()
            .find(|slice| slice.architecture() == processor)
        else {
            problems.push(format!("has no {processor:?} slice"));
            continue;
        };
        let slice = slice.data(bytes)?;
        problems.extend(entry_problem(
            &File::parse(slice)?,
            &format!("_{ENTRY_SYMBOL}"),
        )?);
        let mut commands = MachOFile64::<Endianness>::parse(slice)?.macho_load_commands()?;
        if !commands
            .any(|command| command.is_ok_and(|command| command.cmd() == macho::LC_CODE_SIGNATURE))
        {
            problems.push(format!("has an unsigned {processor:?} slice"));
        }
    }
    Ok(problems)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glibc_versions_compare_as_numbers() {
        assert!(
            ["GLIBC_2.29", "GLIBC_2.34", "GLIBC_ABI_DT_RELR"]
                .into_iter()
                .all(is_too_new)
        );
        assert!(
            !["GLIBC_2.3.4", "GLIBC_2.9", "GLIBC_2.28", "GCC_4.2.0"]
                .into_iter()
                .any(is_too_new)
        );
    }

    #[test]
    fn a_file_that_is_no_library_is_a_problem() {
        for name in ["a.so", "a.dll", "a.dylib", "a.wasm"] {
            assert!(
                problems(name, b"version https://git-lfs.example/v1")[0]
                    .starts_with("cannot be read")
            );
        }
    }

    #[test]
    fn a_module_without_the_entry_symbol_is_a_problem() {
        let empty_module = b"\0asm\x01\0\0\0\0\x06\x05empty";
        assert_eq!(
            problems("a.wasm", empty_module),
            ["does not export gdext_rust_init"]
        );
        assert!(problems("a.dll", empty_module)[0].contains("another system"));
    }

    /// Two slices that have a header and nothing else.
    #[test]
    fn unsigned_slices_are_a_problem() {
        let processors = [macho::CPU_TYPE_X86_64, macho::CPU_TYPE_ARM64];
        let fat_header = [
            macho::FAT_MAGIC,
            2,
            processors[0],
            0,
            48,
            32,
            0,
            processors[1],
            0,
            80,
            32,
            0,
        ];
        let slices = processors.map(|processor| {
            [
                macho::MH_MAGIC_64,
                processor,
                0,
                macho::MH_DYLIB,
                0,
                0,
                0,
                0,
            ]
        });
        let mut bytes: Vec<_> = fat_header.into_iter().flat_map(u32::to_be_bytes).collect();
        bytes.extend(slices.into_iter().flatten().flat_map(u32::to_le_bytes));
        let found = problems("a.dylib", &bytes);
        assert_eq!(
            found
                .iter()
                .filter(|problem| problem.contains("unsigned"))
                .count(),
            2,
            "{found:?}"
        );
    }
}
