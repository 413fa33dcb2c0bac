/**
 * Owns the way a function runs over vectors. It knows no function by name.
 *
 * <p>Most functions are one plain static method, of any visibility, whose name is unique in its
 * class. {@link dev.gannet.functions.kernel.MethodKernel} generates the loop around it, and never
 * calls it on a row where an argument is NULL.
 *
 * <table>
 *   <caption>The Java types of such a method</caption>
 *   <tr><th>Representation<th>Argument<th>Result<th>Result that may be NULL
 *   <tr><td>LONG<td>{@code long}, {@code int} or {@code boolean}<td>the same<td>{@code Long}
 *   <tr><td>DOUBLE<td>{@code double}<td>{@code double}<td>{@code Double}
 *   <tr><td>BYTES<td>{@code byte[] data, int start, int length}
 *       <td>{@code void}, appending to a last parameter {@code ByteSink}, which holds earlier rows
 *       <td>the same, returning {@code boolean}: false for NULL
 *   <tr><td>BYTES, when rare<td>{@code String}<td>{@code String}<td>{@code String}
 *   <tr><td>NUMERIC<td>{@code Numeric}<td>{@code Numeric}<td>{@code Numeric}
 *   <tr><td>INTERVAL<td>{@code Interval}<td>{@code Interval}<td>{@code Interval}
 * </table>
 *
 * <p>A function that must see NULLs, takes any number of arguments, or gains from knowing its
 * constant arguments supplies a {@link dev.gannet.functions.kernel.KernelFactory} instead.
 */
package dev.gannet.functions.kernel;
