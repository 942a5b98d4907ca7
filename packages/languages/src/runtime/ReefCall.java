// In a package of its own, where no class of the user's can hide one of the library's.
package reef;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Calls a method on the JSON arguments in standard input. See function-call.ts. */
public class ReefCall {
  private static String text;
  private static int at;

  /** Why a method cannot be judged, which is not the solver's fault. */
  private static class Refusal extends RuntimeException {
    Refusal(String reason) { super(reason); }
  }

  /** A result whose nodes lead back to themselves. */
  private static class Cycle extends RuntimeException {}

  public static void main(String[] unused) throws Throwable {
    ByteArrayOutputStream input = new ByteArrayOutputStream();
    byte[] chunk = new byte[1 << 16];
    for (int count; (count = System.in.read(chunk)) > 0; ) input.write(chunk, 0, count);
    text = input.toString("UTF-8");
    PrintStream result = System.out;
    System.setOut(System.err);
    StringBuilder out = new StringBuilder();
    try {
      write(call(Class.forName("{owner}")), out);
    } catch (InvocationTargetException error) {
      throw error.getCause();
    } catch (Cycle cycle) {
      out = new StringBuilder("nodes that form a cycle");
    } catch (Refusal refusal) {
      System.err.println("reef: " + refusal.getMessage());
      System.exit(86);
    }
    result.write(out.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    result.flush();
  }

  /** Calls the best of the methods that the arguments fit, and gives the value to judge. */
  private static Object call(Class<?> owner) throws ReflectiveOperationException {
    int given = 0;
    for (String line : text.split("\n")) if (!line.trim().isEmpty()) given++;
    TreeMap<String, Method> methods = new TreeMap<>();
    int bestAccess = Integer.MAX_VALUE;
    for (Method one : owner.getDeclaredMethods()) {
      if (!one.getName().equals("{name}") || one.isSynthetic()) continue;
      methods.put(sortKey(one, given), one);
      bestAccess = Math.min(bestAccess, access(one));
    }
    if (methods.isEmpty()) throw new NoSuchMethodException("It defines no method named {name}.");
    Refusal first = null;
    for (Method method : methods.values()) {
      // A private helper never stands in for the method that it helps.
      if (access(method) == 2 && bestAccess < 2) continue;
      Object[] values;
      try {
        values = readArguments(method);
      } catch (Refusal refusal) {
        if (first == null) first = refusal;
        continue;
      }
      Constructor<?> constructor = Modifier.isStatic(method.getModifiers()) ? null : owner.getDeclaredConstructor();
      if (constructor != null) constructor.setAccessible(true);
      method.setAccessible(true);
      Object value = method.invoke(constructor == null ? null : constructor.newInstance(), values);
      if (method.getReturnType() == void.class) return withEmptyNodes(values[0], method.getGenericParameterTypes()[0]);
      return withEmptyNodes(value, method.getGenericReturnType());
    }
    throw first;
  }

  private static int access(Method method) {
    return Modifier.isPublic(method.getModifiers()) ? 0 : Modifier.isPrivate(method.getModifiers()) ? 2 : 1;
  }

  /** The right number of parameters comes first, then public methods, and then int before long before double. */
  private static String sortKey(Method method, int given) {
    String types = Arrays.toString(method.getGenericParameterTypes()).replace("double", "~").replace("float", "~~");
    return new StringBuilder(method.getParameterCount() == given ? "0" : "1").append(access(method)).append(types).toString();
  }

  private static Object[] readArguments(Method method) throws ReflectiveOperationException {
    at = 0;
    Type[] types = method.getGenericParameterTypes();
    Object[] values = new Object[types.length];
    for (int index = 0; index < types.length; index++) values[index] = read(types[index]);
    need(peek() == 0, "no more arguments");
    boolean canChange = types.length > 0 && (itemType(types[0]) != null || linksOf(types[0]) != null);
    if (method.getReturnType() == void.class && !canChange) refuse("void is not a supported type of result, unless the first argument is an array or a node");
    return values;
  }

  /** An empty list or tree is null in Java, and [] in an answer. */
  private static Object withEmptyNodes(Object value, Type type) {
    if (value == null) return linksOf(type) == null ? null : new Object[0];
    if (linksOf(itemType(type)) == null) return value;
    List<Object> items = new ArrayList<>();
    for (Object item : value instanceof Collection ? ((Collection<?>) value).toArray() : (Object[]) value) items.add(withEmptyNodes(item, itemType(type)));
    return items;
  }

  private static Type itemType(Type type) {
    if (type instanceof Class) return ((Class<?>) type).getComponentType();
    boolean isCollection = type instanceof ParameterizedType && Collection.class.isAssignableFrom((Class<?>) ((ParameterizedType) type).getRawType());
    return isCollection ? ((ParameterizedType) type).getActualTypeArguments()[0] : null;
  }

  /** The names of a node's links, or null if the type is no node. */
  private static String[] linksOf(Type type) {
    String name = type instanceof Class ? ((Class<?>) type).getSimpleName() : "";
    return name.equals("ListNode") ? new String[] {"next"} : name.equals("TreeNode") ? new String[] {"left", "right"} : null;
  }

  /** A node's val, and then its links. */
  private static Field[] fieldsOf(Class<?> kind) {
    String[] links = linksOf(kind);
    Field[] fields = new Field[links.length + 1];
    try {
      for (int index = 0; index < fields.length; index++) fields[index] = kind.getDeclaredField(index == 0 ? "val" : links[index - 1]);
    } catch (NoSuchFieldException error) {
      refuse("this " + kind.getSimpleName() + " is not a supported type, since it has no field " + error.getMessage());
    }
    AccessibleObject.setAccessible(fields, true);
    return fields;
  }

  /** A list from its values, or a tree from its values level by level. */
  private static Object readNodes(Class<?> kind) throws ReflectiveOperationException {
    Field[] fields = fieldsOf(kind);
    // The source's own class may have any constructor. The shortest gets zeros, and the fields are set afterwards.
    Constructor<?> constructor = null;
    for (Constructor<?> one : kind.getDeclaredConstructors()) {
      if (constructor == null || one.getParameterCount() < constructor.getParameterCount()) constructor = one;
    }
    constructor.setAccessible(true);
    Object[] zeros = new Object[constructor.getParameterCount()];
    for (int index = 0; index < zeros.length; index++) zeros[index] = Array.get(Array.newInstance(constructor.getParameterTypes()[index], 1), 0);
    List<Object> nodes = new ArrayList<>();
    int links = fields.length - 1;
    need(take('['), "an array");
    for (int place = -1; !take(']'); place++, take(',')) {
      if (peek() == 'n' && links > 1) {
        at += 4;
        continue;
      }
      need(place < nodes.size() * links, "a value that has a parent");
      Object node = constructor.newInstance(zeros);
      fields[0].set(node, read(fields[0].getGenericType()));
      if (place >= 0) fields[1 + place % links].set(nodes.get(place / links), node);
      nodes.add(node);
    }
    return nodes.isEmpty() ? null : nodes.get(0);
  }

  private static List<Object> valuesOfNodes(Object root) throws ReflectiveOperationException {
    Field[] fields = fieldsOf(root.getClass());
    requireNoCycle(root, fields, null, 1);
    List<Object> nodes = new ArrayList<>(), values = new ArrayList<>();
    nodes.add(root);
    for (int index = 0; index < nodes.size(); index++) {
      Object node = nodes.get(index);
      values.add(node == null ? null : fields[0].get(node));
      for (int link = 1; node != null && link < fields.length; link++) nodes.add(fields[link].get(node));
    }
    while (nodes.get(values.size() - 1) == null) values.remove(values.size() - 1);
    return values;
  }

  /** A subtree may be shared, so only a node below itself makes a cycle. The mark moves down at each power of two. */
  private static void requireNoCycle(Object node, Field[] fields, Object mark, int depth) throws ReflectiveOperationException {
    for (; node != null; node = fields[fields.length - 1].get(node), depth++) {
      if (node == mark) throw new Cycle();
      if (Integer.bitCount(depth) == 1) mark = node;
      if (fields.length > 2) requireNoCycle(fields[1].get(node), fields, mark, depth + 1);
    }
  }

  private static Object read(Type type) throws ReflectiveOperationException {
    if (linksOf(type) != null) return readNodes((Class<?>) type);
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

  private static void write(Object value, StringBuilder out) throws ReflectiveOperationException {
    if (value == null || value instanceof Boolean || value instanceof Number) out.append(value);
    else if (value instanceof CharSequence || value instanceof Character) {
      out.append('"');
      for (char next : value.toString().toCharArray()) {
        if (next >= ' ' && next != '"' && next != '\\') out.append(next);
        else out.append('\\').append(String.format("u%04x", (int) next));
      }
      out.append('"');
    } else if (value instanceof Collection) write(((Collection<?>) value).toArray(), out);
    else if (linksOf(value.getClass()) != null) write(valuesOfNodes(value), out);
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
    throw new Refusal(reason);
  }
}
