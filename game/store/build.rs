//! `include_dir!` does not notice a file that is added to `assets`, so Cargo is told to watch.

fn main() {
    println!("cargo::rerun-if-changed=../../assets");
}
