package dev.gannet.metadata.epoch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Lets a process see at once that a neighbour is dead, so that a restart need not wait out a lease.
 *
 * @param system names the running kernel and the set of process ids; empty if that is unknown
 */
public record ProcessIdentity(String system, long pid) {
  static final ProcessIdentity SELF =
      new ProcessIdentity(thisSystem(), ProcessHandle.current().pid());

  private static String thisSystem() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip()
          + " "
          + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"));
    } catch (IOException notLinux) {
      return "";
    }
  }

  boolean isKnownDead() {
    return !system.isEmpty() && system.equals(SELF.system) && ProcessHandle.of(pid).isEmpty();
  }
}
