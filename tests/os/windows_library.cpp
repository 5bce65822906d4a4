// A DLL for the tests to load.
extern "C" __declspec(dllexport) void stands_in() {}
