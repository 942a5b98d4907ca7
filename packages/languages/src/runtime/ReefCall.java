// In a package of its own, where no class of the user's can hide one of the library's.
package reef;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Calls a method on the JSON arguments in standard input. See language/function-call.ts. */
public class ReefCall {
  private static String text;
  private static int at;

  public static void main(String[] unused) throws Throwable {
    ByteArrayOutputStream input = new ByteArrayOutputStream();
    byte[] chunk = new byte[1 << 16];
    for (int count; (count = System.in.read(chunk)) > 0; ) input.write(chunk, 0, count);
    text = input.toString("UTF-8");
    PrintStream result = System.out;
    System.setOut(System.err);
    Class<?> owner = Class.forName("{owner}");
    int given = 0;
    for (String line : text.split("\n")) if (!line.trim().isEmpty()) given++;
    Method method = null;
    for (Method one : owner.getDeclaredMethods()) {
      if (one.getName().equals("{name}") && (method == null || rank(one, given) > rank(method, given))) method = one;
    }
    if (method == null) throw new NoSuchMethodException("It defines no method named {name}.");
    if (method.getReturnType() == void.class) refuse("void is not a supported type");
    Type[] types = method.getGenericParameterTypes();
    Object[] values = new Object[types.length];
    for (int index = 0; index < types.length; index++) values[index] = read(types[index]);
    need(peek() == 0, "no more arguments");
    Constructor<?> constructor = Modifier.isStatic(method.getModifiers()) ? null : owner.getDeclaredConstructor();
    if (constructor != null) constructor.setAccessible(true);
    method.setAccessible(true);
    StringBuilder out = new StringBuilder();
    try {
      write(method.invoke(constructor == null ? null : constructor.newInstance(), values), out);
    } catch (InvocationTargetException error) {
      throw error.getCause();
    }
    result.write(out.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    result.flush();
  }

  private static int rank(Method method, int given) {
    return (method.getParameterCount() == given ? 2 : 0) + (Modifier.isPublic(method.getModifiers()) ? 1 : 0);
  }

  private static Object read(Type type) {
    Class<?> kind = (Class<?>) (type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type instanceof Class ? type : Void.class);
    if (kind.isArray() || (kind != type && kind.isAssignableFrom(ArrayList.class))) {
      List<Object> items = new ArrayList<>();
      need(take('['), "an array");
      for (; !take(']'); take(',')) items.add(read(kind.isArray() ? kind.getComponentType() : ((ParameterizedType) type).getActualTypeArguments()[0]));
      if (!kind.isArray()) return items;
      Object array = Array.newInstance(kind.getComponentType(), items.size());
      for (int index = 0; index < items.size(); index++) Array.set(array, index, items.get(index));
      return array;
    }
    if (kind == String.class) return readString();
    if (kind == char.class || kind == Character.class) {
      String value = readString();
      need(value.length() == 1, "one character");
      return value.charAt(0);
    }
    peek();
    int end = at;
    while (end < text.length() && text.charAt(end) > ' ' && ",]".indexOf(text.charAt(end)) < 0) end++;
    String token = text.substring(at, end);
    Object value = null;
    try {
      if (kind == int.class || kind == Integer.class) value = Integer.valueOf(token);
      else if (kind == long.class || kind == Long.class) value = Long.valueOf(token);
      else if (kind == short.class || kind == Short.class) value = Short.valueOf(token);
      else if (kind == double.class || kind == Double.class) value = Double.valueOf(token);
      else if (kind == float.class || kind == Float.class) value = Float.valueOf(token);
      else if (kind != boolean.class && kind != Boolean.class) refuse(type.getTypeName() + " is not a supported type");
      else if (token.matches("true|false")) value = Boolean.valueOf(token);
    } catch (NumberFormatException error) {
      // It has no value, which is refused below.
    }
    need(value != null, "a value of type " + kind.getSimpleName());
    at = end;
    return value;
  }

  private static String readString() {
    need(take('"'), "a string");
    StringBuilder value = new StringBuilder();
    for (char next; (next = text.charAt(at++)) != '"'; ) {
      if (next != '\\') value.append(next);
      else if ((next = text.charAt(at++)) != 'u') value.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(next)));
      else value.append((char) Integer.parseInt(text.substring(at, at += 4), 16));
    }
    return value.toString();
  }

  private static void write(Object value, StringBuilder out) {
    if (value == null || value instanceof Boolean || value instanceof Number) out.append(value);
    else if (value instanceof CharSequence || value instanceof Character) {
      out.append('"');
      for (char next : value.toString().toCharArray()) {
        if (next >= ' ' && next != '"' && next != '\\') out.append(next);
        else out.append('\\').append(String.format("u%04x", (int) next));
      }
      out.append('"');
    } else if (value instanceof Collection) write(((Collection<?>) value).toArray(), out);
    else if (value.getClass().isArray()) {
      out.append('[');
      for (int index = 0; index < Array.getLength(value); index++) {
        write(Array.get(value, index), out.append(index > 0 ? "," : ""));
      }
      out.append(']');
    } else refuse(value.getClass().getName() + " is not a supported type");
  }

  private static char peek() {
    while (at < text.length() && text.charAt(at) <= ' ') at++;
    return at < text.length() ? text.charAt(at) : 0;
  }

  private static boolean take(char wanted) { return peek() == wanted && ++at > 0; }

  private static void need(boolean holds, String what) {
    if (!holds) refuse("the arguments do not fit the signature: expected " + what + " at \"" + text.substring(at, Math.min(text.length(), at + 20)).trim() + "\"");
  }

  private static void refuse(String reason) {
    System.err.println("reef: " + reason);
    System.exit(86);
  }
}
