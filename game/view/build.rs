//! `include_dir!` cannot see a translation file being added or changed; Cargo can.

fn main() {
    println!("cargo::rerun-if-changed=../../assets/lang");
}
