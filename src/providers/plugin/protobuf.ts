import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

type Field = Buffer | number;

const NO_BYTES = Buffer.alloc(0);

/** A protobuf message read by field number. An absent field has its type's default, as in proto3. */
export class Message {
  readonly #fields: Field[][] = [];

  constructor(bytes: Buffer) {
    const reader = new BinaryReader(bytes);
    while (reader.pos < reader.len) {
      const [number, wireType] = reader.tag();
      if (wireType === WireType.LengthDelimited) (this.#fields[number] ??= []).push(reader.bytes() as Buffer);
      else if (wireType === WireType.Varint) (this.#fields[number] ??= []).push(reader.int32());
      else reader.skip(wireType, number);
    }
  }

  has(number: number): boolean {
    return this.#fields[number] !== undefined;
  }

  integer(number: number): number {
    const field = this.#fields[number]?.at(-1);
    return typeof field === 'number' ? field : 0;
  }

  flag(number: number): boolean {
    return this.integer(number) !== 0;
  }

  bytes(number: number): Buffer {
    const field = this.#fields[number]?.at(-1);
    return typeof field === 'object' ? field : NO_BYTES;
  }

  text(number: number): string {
    return this.bytes(number).toString();
  }

  message(number: number): Message {
    return new Message(this.bytes(number));
  }

  messages(number: number): Message[] {
    return (this.#fields[number] ?? []).filter((field) => typeof field === 'object').map((bytes) => new Message(bytes));
  }

  /** A `map<string, Message>` field. */
  map<T>(number: number, read: (value: Message) => T): Map<string, T> {
    return new Map(this.messages(number).map((entry) => [entry.text(1), read(entry.message(2))]));
  }
}

export type FieldToWrite = readonly [number: number, value: Uint8Array | string | boolean];

export function writeMessage(fields: readonly FieldToWrite[]): Uint8Array {
  const writer = new BinaryWriter();
  for (const [number, value] of fields) {
    if (typeof value === 'boolean') writer.tag(number, WireType.Varint).bool(value);
    else if (typeof value === 'string') writer.tag(number, WireType.LengthDelimited).string(value);
    else writer.tag(number, WireType.LengthDelimited).bytes(value);
  }
  return writer.finish();
}
