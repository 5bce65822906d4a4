/* Tandem's C API. Later releases only add to it.
 *
 * Each function that can fail returns a status, and tandem_last_error() then says why. A handle
 * that is null, freed or of another kind is TANDEM_USAGE_ERROR, never a crash. Any thread may call
 * any function.
 *
 * Options, and the parts of a scene, are JSON: see docs/library.md. Options may be NULL. Text that
 * a function gives back stays valid until the same thread next calls one that gives text. */
#pragma once

#include <tandem/export.h>

#include <stddef.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
extern "C" {
#endif

/* Rises with each release that adds to this header. */
#define TANDEM_C_API_VERSION 2

typedef enum {
  TANDEM_OK = 0,
  TANDEM_ERROR = 1,
  TANDEM_USAGE_ERROR = 2,
  TANDEM_FILE_ERROR = 3,
  TANDEM_DEVICE_ERROR = 4,
  TANDEM_OUT_OF_MEMORY = 5,
  TANDEM_CANCELLED = 6, /* These two are outcomes of a render, not failures. */
  TANDEM_RUNNING = 7
} tandem_status;

typedef struct tandem_scene tandem_scene;
typedef struct tandem_session tandem_session;
typedef struct tandem_picture tandem_picture;
typedef struct tandem_standby tandem_standby;

/* JSON, and the bytes that its {"$f4": [OFFSET, COUNT]} and the like point into. */
typedef struct {
  const char *json;
  const void *payload;
  size_t payload_size;
} tandem_value;

/* `level` is 0 for details, 1 for news and 2 for warnings. It must not call Tandem. */
typedef void (*tandem_log_callback)(void *user, int level, const char *message);
/* These two may call Tandem, but cannot wait for a session or free one. The picture is only lent.
 */
typedef void (*tandem_progress_callback)(void *user, double fraction, double samples,
                                         double paths_per_second);
typedef void (*tandem_frame_callback)(void *user, const tandem_picture *picture);

/* For each view, which is only lent; and with two NULLs, often in between. It returns 0 to go on.
 * A view has its "index", "camera", "labels" and "instances": see views.h. */
typedef int (*tandem_view_callback)(void *user, const tandem_picture *picture,
                                    const tandem_value *view);

/* Any member may be NULL, and so may a pointer to it. */
typedef struct {
  void *user;
  tandem_log_callback log;
  tandem_progress_callback progress;
  tandem_frame_callback frame;
} tandem_callbacks;

TANDEM_API const char *tandem_version(void);
TANDEM_API int tandem_c_api_version(void);
/* Of this thread's last call that failed. */
TANDEM_API const char *tandem_last_error(void);
TANDEM_API tandem_status tandem_list_devices(const char **json);
TANDEM_API tandem_status tandem_node_types(const char **json);

TANDEM_API tandem_status tandem_scene_create(tandem_scene **scene);
TANDEM_API tandem_status tandem_scene_load(const char *path, const char *options,
                                           const tandem_callbacks *callbacks, tandem_scene **scene);
TANDEM_API tandem_status tandem_scene_copy(const tandem_scene *scene, tandem_scene **copy);
TANDEM_API tandem_status tandem_scene_free(tandem_scene *scene);
TANDEM_API tandem_status tandem_scene_get(const tandem_scene *scene, const char *path,
                                          tandem_value *value);
TANDEM_API tandem_status tandem_scene_count(const tandem_scene *scene, const char *path,
                                            int *count);
TANDEM_API tandem_status tandem_scene_set(tandem_scene *scene, const char *path,
                                          tandem_value value);
/* `index` may be NULL. */
TANDEM_API tandem_status tandem_scene_add(tandem_scene *scene, const char *path, tandem_value item,
                                          int *index);
TANDEM_API tandem_status tandem_scene_remove(tandem_scene *scene, const char *path);
/* Each is three numbers. `up` may be NULL, for Z. */
TANDEM_API tandem_status tandem_scene_look_at(tandem_scene *scene, const double *from,
                                              const double *target, const double *up);
TANDEM_API tandem_status tandem_scene_stage(tandem_scene *scene, const char *options,
                                            const tandem_callbacks *callbacks);
TANDEM_API tandem_status tandem_scene_info(const tandem_scene *scene, const char **json);
TANDEM_API tandem_status tandem_scene_save(const tandem_scene *scene, const char *path);
/* These are as in scene.h. `group` takes the new group's path. Bounds are the path "bounds". */
TANDEM_API tandem_status tandem_scene_add_model(tandem_scene *scene, const char *path,
                                                const char *options,
                                                const tandem_callbacks *callbacks,
                                                const char **group);
TANDEM_API tandem_status tandem_scene_add_instance(tandem_scene *scene, const char *original,
                                                   const char **group);
TANDEM_API tandem_status tandem_scene_normalise(tandem_scene *scene, const char *group, double size,
                                                int stands);
TANDEM_API tandem_status tandem_scene_tint(tandem_scene *scene, const char *path,
                                           const float *color);
TANDEM_API tandem_status tandem_scene_set_material(tandem_scene *scene, const char *path,
                                                   const char *material);
TANDEM_API tandem_status tandem_scene_set_environment(tandem_scene *scene, const char *environment,
                                                      float strength, float rotation);

/* Keeps devices, their programs and the denoiser ready from one session to the next: see standby.h.
 * It ends when it and those sessions are freed, in any order. */
TANDEM_API tandem_status tandem_standby_create(tandem_standby **standby);
TANDEM_API tandem_status tandem_standby_free(tandem_standby *standby);
/* In the background, it opens the devices that a session's `options` name, and builds their general
 * programs. With "denoising_guides" among those, it starts the denoiser too. */
TANDEM_API tandem_status tandem_standby_prepare(tandem_standby *standby, const char *options);
/* TANDEM_OK when it has no work left, or TANDEM_RUNNING if the time runs out. */
TANDEM_API tandem_status tandem_standby_wait(tandem_standby *standby, double seconds);

/* The session takes the scene's contents. The scene's handle then edits them there, and gets them
 * back when the session is freed; but one that is not reusable lets go of them when it renders.
 * Free both, in any order. */
TANDEM_API tandem_status tandem_session_create(tandem_scene *scene, const char *options,
                                               const tandem_callbacks *callbacks,
                                               tandem_session **session);
/* The same, with a standby. */
TANDEM_API tandem_status tandem_session_create_with(tandem_standby *standby, tandem_scene *scene,
                                                    const char *options,
                                                    const tandem_callbacks *callbacks,
                                                    tandem_session **session);
TANDEM_API tandem_status tandem_session_free(tandem_session *session);
/* TANDEM_OK when the picture is done, or TANDEM_CANCELLED. */
TANDEM_API tandem_status tandem_session_render(tandem_session *session);
/* `views` is a list of lists of {"path": ..., "value": ...}, and `labels` a list of names or NULL.
 * The callback runs in this thread. Returns as tandem_session_render(). */
TANDEM_API tandem_status tandem_session_render_views(tandem_session *session, tandem_value views,
                                                     const char *labels,
                                                     tandem_view_callback callback, void *user);
TANDEM_API tandem_status tandem_session_start(tandem_session *session);
/* As tandem_session_render(), or TANDEM_RUNNING if the time runs out. A negative time has no end.
 */
TANDEM_API tandem_status tandem_session_wait(tandem_session *session, double seconds);
TANDEM_API tandem_status tandem_session_pause(tandem_session *session, int is_paused);
TANDEM_API tandem_status tandem_session_cancel(tandem_session *session);
TANDEM_API tandem_status tandem_session_set_options(tandem_session *session, const char *options);
TANDEM_API tandem_status tandem_session_set_frame(tandem_session *session, double frame);
/* Rises with each edit. A picture whose "revision" is as high shows every edit so far. */
TANDEM_API tandem_status tandem_session_revision(const tandem_session *session,
                                                 unsigned long long *revision);
/* null, or the "object", "shader" and "position". */
TANDEM_API tandem_status tandem_session_pick(const tandem_session *session, double x, double y,
                                             const char **json);
TANDEM_API tandem_status tandem_session_report(const tandem_session *session, const char **json);
TANDEM_API tandem_status tandem_session_devices(const tandem_session *session, const char **json);
TANDEM_API tandem_status tandem_session_picture(const tandem_session *session,
                                                tandem_picture **picture);

TANDEM_API tandem_status tandem_picture_copy(const tandem_picture *picture, tandem_picture **copy);
TANDEM_API tandem_status tandem_picture_denoise(const tandem_picture *picture,
                                                tandem_picture **denoised);
TANDEM_API tandem_status tandem_picture_free(tandem_picture *picture);
TANDEM_API tandem_status tandem_picture_size(const tandem_picture *picture, int *width,
                                             int *height);
/* "samples", "finished", "revision", and "passes", which has the letters of each one's channels. */
TANDEM_API tandem_status tandem_picture_info(const tandem_picture *picture, const char **json);
/* `count` must be the pixels times the pass's channels. "combined" is R G B A, from the top row
 * down. */
TANDEM_API tandem_status tandem_picture_read(const tandem_picture *picture, const char *pass,
                                             float *values, size_t count);
/* What a PNG would hold: four bytes a pixel. */
TANDEM_API tandem_status tandem_picture_display(const tandem_picture *picture, const char *options,
                                                unsigned char *bytes, size_t count);
TANDEM_API tandem_status tandem_picture_write(const tandem_picture *picture, const char *path,
                                              const char *options);

#ifdef __cplusplus
}
#endif
