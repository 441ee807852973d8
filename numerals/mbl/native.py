"""Run a kernel as machine code without paying for Numba's start-up.

Importing Numba and loading its cache takes longer than most jobs do. So Numba compiles a
kernel once as a C function, we keep the object code, and later processes load it with llvmlite.
"""

import ctypes
import hashlib
import inspect
import logging
import os
import sys
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from numerals.mbl import kernels

Kernel = Callable[..., int]

# Up to this many steps of a kernel, the interpreter finishes before machine code is loaded.
INTERPRETED_STEPS = 50_000

_ENTRY_POINT = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 3)
_PROVIDED = ("llvm.", "log2", "exp", "pow")  # by LLVM and the C library
_loaded: dict[str, tuple[Kernel, object]] = {}
_interpreted = Counter[str]()
_loading = threading.Lock()


def run(kernel: Kernel, *arguments: Any, steps: int) -> int:
    """Call `kernel` on numbers, arrays and named tuples of them; `steps` estimates its work."""
    call = _Call(kernel, arguments)
    if call.source not in _loaded:
        _interpreted[call.source] += steps
        if _interpreted[call.source] <= INTERPRETED_STEPS:
            with np.errstate(all="ignore"):
                return kernel(*arguments)
        with _loading:
            if call.source not in _loaded:
                _loaded[call.source] = _load(call)
    packed = np.array(call.data, np.uintp), np.array(call.ints, np.int64), np.array(call.floats)
    return _loaded[call.source][0](*(array.ctypes.data for array in packed))


class _Call:
    """Arguments flattened into three lists, and the source of a function that restores them."""

    def __init__(self, kernel: Kernel, arguments: tuple[Any, ...]) -> None:
        self.kernel = kernel
        self.data: list[int] = []
        self.ints: list[int] = []
        self.floats: list[float] = []
        self.names: dict[str, Any] = {"np": np}
        self.source = f"lambda data, ints, floats: {self._apply(kernel, arguments)}"

    def _apply(self, function: Any, arguments: tuple[Any, ...]) -> str:
        self.names[function.__name__] = function
        return f"{function.__name__}({', '.join(map(self._flatten, arguments))})"

    def _flatten(self, value: Any) -> str:
        if isinstance(value, tuple):
            return self._apply(type(value), value)
        if isinstance(value, float):
            self.floats.append(value)
            return f"floats[{len(self.floats) - 1}]"
        if isinstance(value, int):
            self.ints.append(value)
            return f"ints[{len(self.ints) - 1}]"
        if not value.flags.c_contiguous:
            raise TypeError("a kernel's arrays must be contiguous")
        self.data.append(value.ctypes.data)
        shape = ", ".join(map(self._flatten, value.shape))
        return f"carray(data[{len(self.data) - 1}], ({shape},), np.{value.dtype.type.__name__})"


def _load(call: _Call) -> tuple[Kernel, object]:
    """Return the kernel's entry point and the object that keeps its code in memory."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    processor = {"cpu": llvm.get_host_cpu_name(), "features": ""}
    with suppress(RuntimeError):  # not every platform lists them
        processor["features"] = llvm.get_host_cpu_features().flatten()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    machine = target.create_target_machine(opt=3, jit=True, **processor)
    path = _cache_path(call, f"{machine.triple} {processor} {llvm.llvm_version_info}")
    code = _read_checked(path)
    if code is None:
        compiled = _compile(call)
        module = _entry_alone(compiled, machine)
        needed = [function.name for function in module.functions if function.is_declaration]
        if sys.platform == "win32" or not all(name.startswith(_PROVIDED) for name in needed):
            return _ENTRY_POINT(compiled.address), compiled  # it cannot stand alone
        code = machine.emit_object(module)
        _write_checked(path, code)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return _ENTRY_POINT(engine.get_function_address("entry")), engine


def _entry_alone(compiled: Any, machine: Any) -> Any:
    """A C function's module, rid of the error handling and memory management it never reaches."""
    import llvmlite.binding as llvm

    module = llvm.parse_assembly(compiled.inspect_llvm())
    module.get_function(compiled.native_name).name = "entry"
    for function in module.functions:
        if function.name != "entry" and not function.is_declaration:
            function.linkage = "internal"
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    builder.getModulePassManager().run(module, builder)
    return module


def _cache_path(call: _Call, build: str) -> Path:
    from platformdirs import user_cache_dir

    sources = [Path(__file__), *sorted(Path(kernels.__file__).parent.glob("*.py"))]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources)))
    digest.update(f"{call.source} {build}".encode())
    folder = os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("numerals")
    return Path(folder, "kernels", f"{call.kernel.__name__}-{digest.hexdigest()[:24]}.bin")


def _read_checked(path: Path) -> bytes | None:
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[32:]).digest() == stored[:32]:
            return stored[32:]
    return None


def _write_checked(path: Path, code: bytes) -> None:
    # The checksum exposes a half-written file; a read-only cache only costs time.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(hashlib.sha256(code).digest() + code)


def _compile(call: _Call) -> Any:
    name = call.kernel.__name__
    logging.getLogger(__name__).warning("Compiling the learner's %s loop for later runs.", name)
    import numba

    _register(call.kernel)
    # The source names only our own functions and types, never a user's text.
    entry = eval(call.source, {"carray": numba.carray, **call.names})  # type: ignore[attr-defined]
    signature = "int64(CPointer(voidptr), CPointer(int64), CPointer(float64))"
    return numba.cfunc(signature, error_model="numpy")(entry)


@cache
def _register(function: Kernel) -> None:
    """Make a function, and those that it calls, known to Numba."""
    from numba.extending import register_jitable

    register_jitable(forceinline=True, error_model="numpy")(function)
    for name in function.__code__.co_names:
        callee = function.__globals__.get(name)
        if inspect.isfunction(callee) and callee is not function:
            _register(callee)
