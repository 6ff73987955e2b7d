import { LabServiceDefinition } from '@isoline/contracts';
import { PERMISSIONS, permit } from './permissions';

test('each method of the gateway has a rule', () => {
  expect(Object.keys(PERMISSIONS).sort()).toEqual(Object.keys(LabServiceDefinition.methods).sort());
});

test("a method without a rule is the operator's", async () => {
  const call = (name) => permit(undefined, { name, readOnly: false }, 'invented', {});
  await expect(call('analyst')).rejects.toThrow('Only the operator can call invented');
  await expect(call('operator')).resolves.toEqual({});
});
