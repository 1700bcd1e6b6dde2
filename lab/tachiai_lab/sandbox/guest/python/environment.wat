;; Runs before the interpreter starts, so that every build of the runner is alike. componentize-py
;; takes no environment, and would give each build another order of sets. Imports from a folder
;; would also lay memory out in the order of the machine's file system, and so change the fuel used.
(module
  (@dylink.0 (mem-info (memory 64 0)) (needed "libc.so"))
  (import "env" "memory" (memory 1))
  (import "env" "__memory_base" (global $base i32))
  (import "env" "putenv" (func $putenv (param i32) (result i32)))
  (data (global.get $base) "PYTHONHASHSEED=0\00PYTHONPATH=/0/library.zip\00")
  (func (export "__wasm_call_ctors")
    (drop (call $putenv (global.get $base)))
    (drop (call $putenv (i32.add (global.get $base) (i32.const 17))))))
