# Sets host_sources. An import library would tie the addon to a file named node.exe, so the slots
# through which it calls Node-API are filled from whichever executable loads it, such as Electron's.

list(GET CMAKE_JS_INC 0 node_api_headers)
file(STRINGS "${node_api_headers}/../def/node_api.def" functions REGEX "^(napi|node_api)_")
list(TRANSFORM functions REPLACE ".+"
  "FARPROC __imp_\\0 = GetProcAddress(GetModuleHandleW(nullptr), \"\\0\")")
list(JOIN functions ";\n" slots)
set(host_sources "${CMAKE_BINARY_DIR}/host.cpp")
# Pinned, so that it is not unloaded with the last worker while a pool's thread is still leaving.
set(pin "static HMODULE self; static const BOOL pinned = GetModuleHandleExW(
  GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (LPCWSTR)&self, &self)")
file(CONFIGURE OUTPUT "${host_sources}"
  CONTENT "#include <windows.h>\nextern \"C\" {\n${slots};\n}\n${pin};\n")
