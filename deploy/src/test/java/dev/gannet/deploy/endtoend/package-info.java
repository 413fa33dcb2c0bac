/** Tests of the {@code gannet} command as real processes, with real clients and real signals. */
package dev.gannet.deploy.endtoend;
