// Devices that can do less than lavapipe: see modest_driver.c. Link tw_test_modest.
#ifndef TW_TESTS_DEVICE_MODEST_H
#define TW_TESTS_DEVICE_MODEST_H

// Makes "android", "portable" or "old-ios" the only device of every Vulkan instance that this
// program, or a command that it runs, creates from here on. NULL brings the usual drivers back.
// Close any instance first.
void test_use_device(const char *name);

#endif
