//! Gives the module a stack as large as a program's, and a limit that it meets before a browser would close the page.

fn main() {
    if std::env::var("TARGET").is_ok_and(|target| target.starts_with("wasm32")) {
        println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 8 << 20);
        println!("cargo::rustc-link-arg-cdylib=--max-memory={}", 1 << 30);
    }
}
