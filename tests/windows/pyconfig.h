/* Python's headers are the same on every system but for this one. Here is as much of the Windows
   one as compiling a module needs. Like that of Python 3.10, it leaves MS_WIN64 to the build unless
   the compiler is Microsoft's. */
#pragma once

#include <io.h>
#include <sys/types.h>

#define MS_WINDOWS
#define MS_WIN32
#define NT_THREADS
#define WITH_THREAD
#define Py_ENABLE_SHARED
#define HAVE_DECLSPEC_DLL
#define HAVE_ERRNO_H 1
#define HAVE_STDDEF_H 1
#define HAVE_SSIZE_T 1
#define HAVE_WCHAR_H 1
#define SIZEOF_WCHAR_T 2
#define SIZEOF_INT 4
#define SIZEOF_LONG 4
#define SIZEOF_PID_T 4
#define SIZEOF_LONG_LONG 8
#ifdef MS_WIN64
#define SIZEOF_SIZE_T 8
#define SIZEOF_VOID_P 8
#else
#define SIZEOF_SIZE_T 4
#define SIZEOF_VOID_P 4
#endif
