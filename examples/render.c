/* Renders a file, and reads its depth: render SCENE
 * cc render.c $(pkg-config --cflags --libs tandem) */
#include <tandem/tandem_c.h>

#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 180 };
static float depth[HEIGHT][WIDTH];

int main(int count, char **words) {
  tandem_scene *scene = NULL;
  tandem_session *session = NULL;
  tandem_picture *picture = NULL;
  const int failed =
      tandem_scene_load(count > 1 ? words[1] : "", "{\"size\": [320, 180], \"samples\": 8}", NULL,
                        &scene) ||
      tandem_session_create(scene, "{\"passes\": [\"depth\"]}", NULL, &session) ||
      tandem_session_render(session) || tandem_session_picture(session, &picture) ||
      tandem_picture_read(picture, "depth", depth[0], sizeof depth / sizeof(float)) ||
      tandem_picture_write(picture, "render.png", NULL);
  if (failed) {
    fprintf(stderr, "%s\n", tandem_last_error());
  } else {
    printf("the middle is %g m away\n", depth[HEIGHT / 2][WIDTH / 2]);
  }
  tandem_picture_free(picture);
  tandem_session_free(session);
  tandem_scene_free(scene);
  return failed;
}
