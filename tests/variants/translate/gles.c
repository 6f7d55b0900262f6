#include "tests/variants/translate/fixture.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef TW_SANITIZE
// The driver's one-time allocations look like leaks. The command runs apart, and is still checked.
// NOLINTBEGIN(bugprone-reserved-identifier)
const char *__lsan_default_options(void);
const char *__lsan_default_options(void) {
    return "detect_leaks=0";
}
// NOLINTEND(bugprone-reserved-identifier)
#endif

static EGLDisplay display;
static EGLContext context;

int open_gles(void **state) {
    (void)state;
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2, EGL_NONE};
    if (eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_ES_API))
        context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return 0;
    fprintf(stderr, "no OpenGL ES 3.2 from Mesa (EGL error %#x): run scripts/setup test\n",
            eglGetError());
    return -1;
}

int close_gles(void **state) {
    (void)state;
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    eglTerminate(display);
    eglReleaseThread();
    return 0;
}

GLuint link_program(const char *name, program texts) {
    static const GLenum types[STAGES] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER, GL_COMPUTE_SHADER};
    char log[2048] = "";
    GLint is_good = GL_TRUE;
    GLuint linked = glCreateProgram();
    glProgramParameteri(linked, GL_PROGRAM_SEPARABLE,
                        !texts.stages[VERTEX] != !texts.stages[FRAGMENT]);
    for (int stage = 0; stage < STAGES && is_good; stage++) {
        if (!texts.stages[stage])
            continue;
        GLuint shader = glCreateShader(types[stage]);
        glShaderSource(shader, 1, &texts.stages[stage], NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &is_good);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        glAttachShader(linked, shader);
        glDeleteShader(shader);
    }
    if (is_good) {
        glLinkProgram(linked);
        glGetProgramiv(linked, GL_LINK_STATUS, &is_good);
        glGetProgramInfoLog(linked, sizeof log, NULL, log);
    }
    for (int stage = 0; stage < STAGES && !is_good; stage++)
        if (texts.stages[stage])
            fputs(texts.stages[stage], stderr);
    if (!is_good)
        fail_msg("Mesa rejects %s: %s", name, log);
    return linked;
}
