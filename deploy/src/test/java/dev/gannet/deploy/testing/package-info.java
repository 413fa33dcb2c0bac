/** Servers and programs that end-to-end tests start. Holds no tests. */
package dev.gannet.deploy.testing;
