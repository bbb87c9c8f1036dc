// Plays a built-in sound to the right of the listener, and waits for its end.
#include <stdio.h>
#include <threads.h>

#include <earshot/earshot.h>

int main(void) {
  earshot_manager* sound = NULL;
  if (earshot_create(NULL, &sound) != EARSHOT_OK) {
    fprintf(stderr, "%s\n", earshot_last_error());
    return 1;
  }

  earshot_spec* bell = NULL;
  earshot_spec_create("impact_metal", &bell);
  earshot_spec_set_pitch(bell, 0.8F);
  earshot_play_spec_at(sound, bell, &(earshot_vec3){3, 0, 1}, NULL, NULL);
  earshot_spec_destroy(bell);

  earshot_event event = {.size = sizeof event};
  while (earshot_poll_event(sound, &event) != EARSHOT_OK || event.kind != EARSHOT_SOUND_ENDED) {
    earshot_step(sound);
    thrd_sleep(&(struct timespec){.tv_nsec = 16000000}, NULL);
  }
  printf("%s has ended\n", event.name);

  earshot_destroy(sound);
  return event.reason == EARSHOT_END_FINISHED ? 0 : 1;
}
